out vec4 pixel;

void main() {
  readSurface();
#pragma insert surface
#ifdef DISCARDS
  if (opacity < uAlphaCutoff || dot(uClipNormal, fromEye) > uClipDistance) discard;
#endif
#ifdef LIT
  addLights();
  pixel.rgb = applyToneMapping(shadeSurface());
#else
  pixel.rgb = toSrgb(emissive + diffuse);
#endif
#ifdef DIAGNOSTIC
  pixel.rgb = diagnosticColor(pixel.rgb);
#endif
  pixel.a = clamp(opacity, uLeastAlpha, 1.0);
#pragma insert output
  pixel.rgb *= pixel.a;
}
