// What happens to light between a surface and the picture: haze, bloom and tone mapping.

// The first three layers are the haze's light from before the nearest opaque surface, the furthest and the nearest of
// any kind, each with that depth in its alpha. The last is the glow.
uniform highp sampler2DArray uAir;

// Gives sRGB, or for the bloom's source what is too bright. `shown` is a colour that takes no exposure, such as the
// background's. `hazeLength` is how much haze dims them, and `depth` how far in front of the eye they are.
vec3 throughAir(vec3 light, vec3 shown, vec3 way, float hazeLength, float depth, bool isBlended) {
  vec2 at = gl_FragCoord.xy * uPixelSize;
  float inverseExposure = 1.0 / max(uExposure, 1e-30);
#ifdef HAZE
  // What is far off fades into what lies behind it.
  float transmittance = exp(-uHazeDensity * hazeLength);
  light *= transmittance;
  shown = mix(uBackground, shown, transmittance);
#ifdef SKY
  light += skyLight(way, 0.3) * (uSkyVisible * (1.0 - transmittance));
#endif
  vec4 nearest = textureLod(uAir, vec3(at, isBlended ? 2.0 : 0.0), 0.0), furthest = textureLod(uAir, vec3(at, 1.0), 0.0);
  float past = log2(depth / uNear) / uDepthDoublings - nearest.a;
  vec3 scattered = mix(nearest.rgb, furthest.rgb, clamp(past / max(furthest.a - nearest.a, 1e-4), 0.0, 1.0));
  light += scattered * (exp2(min(past + 0.002, 0.0) * uDepthDoublings) * inverseExposure);
#endif
#ifdef BLOOM_SOURCE
  light = light * uExposure + shown;
  float peak = max(largest(light), 1e-9);
  return light * (clamp(peak - uBloomThreshold, 0.0, 1e4) / peak);
#else
#ifdef BLOOM
  light += textureLod(uAir, vec3(at, 3.0), 0.0).rgb * (uBloomGain * inverseExposure);
#endif
  return dithered(toSrgb(mix(min(shown, 1.0), vec3(1.0), clamp(toneMapped(light), 0.0, 1.0))));
#endif
}
