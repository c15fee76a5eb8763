// From the surface to `pixel`, which is not yet multiplied by its alpha.
void shadeSurface() {
#ifdef DISCARDS
  if (opacity < uAlphaCutoff || dot(uClipNormal, fromEye) > uClipDistance) discard;
#endif
#ifdef LIT
  prepareShading();
  addLights();
  vec3 surfaceLight = emissive + shadedMatte() + shadedHighlight() + shadedSurroundings(), unlitColor = vec3(0.0);
#else
  vec3 surfaceLight = vec3(0.0), unlitColor = emissive + diffuse;
#endif
  bool isBlended = uLeastAlpha == 0.0;
  addHaze(surfaceLight, unlitColor, -V, length(fromEye), 1.0 / gl_FragCoord.w, isBlended);
  finish(surfaceLight, unlitColor);
#ifdef DIAGNOSTIC
  pixel.rgb = diagnosticColor(pixel.rgb);
#endif
  pixel.a = clamp(opacity, uLeastAlpha, 1.0);
  excess.rgb *= pixel.a;
#ifdef HAZE
  // With no background, what is far off fades into the page.
  float presence = clamp(max(exp(-uHazeDensity * length(fromEye)), largest(pixel.rgb)), max(uBackgroundAlpha, 1e-6), 1.0);
  pixel = vec4(pixel.rgb / presence, pixel.a * presence);
#endif
  // Each output is blended by its own alpha.
  if (isBlended) excess.a = pixel.a;
}

void main() {
  readSurface();
#pragma insert surface
  shadeSurface();
#pragma insert output
#ifdef SOLID_PARTS
  if (pixel.a < SOLID_OPACITY) discard;
#endif
  pixel.rgb *= pixel.a;
}
