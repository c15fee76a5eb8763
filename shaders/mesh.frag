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
  vec3 surfaceLight = emissive + shadedMatte() + shadedHighlight() + shadedSurroundings(), unlitColor = vec3(0.0);
  pixel.rgb = dithered(applyToneMapping(surfaceLight));
#else
  vec3 surfaceLight = vec3(0.0), unlitColor = emissive + diffuse;
  pixel.rgb = toSrgb(unlitColor);
#endif
#ifdef AIR
  pixel.rgb = throughAir(surfaceLight, unlitColor, -V, length(fromEye), 1.0 / gl_FragCoord.w, uLeastAlpha == 0.0);
#endif
#ifdef DIAGNOSTIC
  pixel.rgb = diagnosticColor(pixel.rgb);
#endif
  pixel.a = clamp(opacity, uLeastAlpha, 1.0);
#ifdef HAZE
  // With no background, what is far off fades into the page.
  float presence = clamp(max(exp(-uHazeDensity * length(fromEye)), largest(pixel.rgb)), max(uBackgroundAlpha, 1e-6), 1.0);
  pixel = vec4(pixel.rgb / presence, pixel.a * presence);
#endif
#ifndef BLOOM_SOURCE
#pragma insert output
#endif
#ifdef SOLID_PARTS
  if (pixel.a < SOLID_OPACITY) discard;
#endif
  pixel.rgb *= pixel.a;
}
