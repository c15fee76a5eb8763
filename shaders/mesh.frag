out vec4 pixel;

void main() {
  readSurface();
#pragma insert surface
#ifdef DISCARDS
  if (opacity < uAlphaCutoff || dot(uClipNormal, fromEye) > uClipDistance) discard;
#endif
#ifdef LIT
  prepareShading();
  addLights();
  pixel.rgb = dithered(applyToneMapping(emissive + matteColor() + highlightColor() + surroundingsColor()));
#else
  pixel.rgb = toSrgb(emissive + diffuse);
#endif
#ifdef DIAGNOSTIC
  pixel.rgb = diagnosticColor(pixel.rgb);
#endif
  pixel.a = clamp(opacity, uLeastAlpha, 1.0);
#pragma insert output
#ifdef SOLID_PARTS
  if (pixel.a < SOLID_OPACITY) discard;
#endif
  pixel.rgb *= pixel.a;
}
