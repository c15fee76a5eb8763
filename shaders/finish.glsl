// From the light that leaves a surface to a pixel: haze, the bloom's source and tone mapping.
// `light` takes the exposure and the tone mapper. `shown` is a colour that takes neither, such as the background's.

// sRGB with premultiplied alpha.
layout(location = 0) out vec4 pixel;
// What is to glow, which is kept only while there is bloom. Its alpha is the share of the pixel's colour that is light.
#ifdef BLOOM
layout(location = 1) out vec4 excess;
#else
vec4 excess;
#endif

// Dims both by `hazeLength` metres of haze, and adds what the haze scatters before a surface this deep.
void addHaze(inout vec3 light, inout vec3 shown, vec3 direction, float hazeLength, float depth, bool isBlended) {
#ifdef HAZE
  // What is far off fades into what lies behind it.
  float transmittance = exp(-uHazeDensity * hazeLength);
  light *= transmittance;
  shown = mix(uBackground, shown, transmittance);
#ifdef SKY
  light += skyLight(direction, 0.3) * (uSkyVisible * (1.0 - transmittance));
#endif
  // The haze's light from before the nearest surface and from before the furthest, each with that depth in its alpha.
  vec4 nearest, furthest;
  readSoftLayer(isBlended ? uGlassHazeTexel : uHazeTexel, nearest, furthest);
  float past = log2(depth / uNear) / uDepthDoublings - nearest.a;
  vec3 scattered = mix(nearest.rgb, furthest.rgb, clamp(past / max(furthest.a - nearest.a, 1e-4), 0.0, 1.0));
  light += scattered * (exp2(min(past + 0.002, 0.0) * uDepthDoublings) / max(uExposure, 1e-30));
#endif
}

// The part that lies above the bloom's threshold, in the same hue.
vec3 excessOf(vec3 light, vec3 shown) {
  vec3 color = light * uExposure + shown;
  float peak = max(largest(color), 1e-9);
  return color * (clamp(peak - uBloomThreshold, 0.0, 1e4) / peak);
}

// Sets `pixel` and `excess`, but for the pixel's alpha.
void finish(vec3 light, vec3 shown) {
  excess.rgb = excessOf(light, shown);
  light *= uExposure;
#ifdef OUTPUT_CHUNK
  // The chunk runs after the glow is added, so the glow cannot be left to shaders/add_glow.frag.
  vec4 glow, unused;
  readSoftLayer(uGlowTexel, glow, unused);
  if (uGlowGain > 0.0) light += glow.rgb * uGlowGain;
#endif
  vec3 toned = clamp(toneMapped(light), 0.0, 1.0), color = mix(min(shown, 1.0), vec3(1.0), toned);
  excess.a = largest(toned) / max(largest(color), 1e-9);
#ifdef LIT
  pixel.rgb = dithered(toSrgb(color), 1.0);
#else
  // A colour that is only shown keeps its exact bytes.
  pixel.rgb = dithered(toSrgb(color), float(largest(light) > 0.0));
#endif
}
