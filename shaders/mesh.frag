out vec4 pixel;

void main() {
  readSurface();
#pragma insert surface
#ifdef DISCARDS
  if (opacity < uAlpha.x || dot(uClipPlane.xyz, fromEye) > uClipPlane.w) discard;
#endif
#ifdef LIT
  addLights();
  pixel.rgb = developed(emissive + diffuse * (uAmbient.rgb + diffuseLight) + specular * specularLight);
#else
  pixel.rgb = toSrgb(emissive + diffuse);
#endif
#ifdef DIAGNOSTIC
  pixel.rgb = shown(pixel.rgb);
#endif
  pixel.a = clamp(opacity, uAlpha.z, 1.0);
#pragma insert output
  pixel.rgb *= pixel.a;
}
