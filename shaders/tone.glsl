// The tone mappers. A program has only its own: all four would take Direct3D a tenth longer to compile.

#ifdef ROLLS_OFF
#ifdef NEUTRAL_TONE_MAPPING
#define KNEE 0.76
#else
#define KNEE 0.6
#endif

// Above the knee, the brightest channel eases towards 1 and the others towards white.
vec3 rollOff(vec3 light) {
  light = min(light, 1e4);
  float peak = largest(light), room = 1.0 - KNEE;
  if (peak <= KNEE) return light;
  float eased = 1.0 - room * room / (peak - KNEE + room);
  return mix(vec3(eased), light * (eased / peak), 1.0 / (1.0 + 0.15 * (peak - eased)));
}
#endif

#ifdef AGX_TONE_MAPPING
const mat3 insetFromSrgb = mat3(0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323);
const mat3 rec2020FromInset = mat3(1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519);
const mat3 srgbFromRec2020 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);

// Troy Sobotka's AgX, with Blender's primaries and Benjamin Wrensch's fit of its curve.
vec3 agx(vec3 light) {
  // From 10 stops below middle grey to 6.5 above.
  vec3 x = clamp((log2(max(insetFromSrgb * light, 1e-9) / 0.18) + 10.0) / 16.5, 0.0, 1.0);
  vec3 curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return srgbFromRec2020 * pow(max(rec2020FromInset * curved, 1e-9), vec3(2.2));
}
#endif

// From exposed light to what the screen is to show, both linear.
vec3 toneMapped(vec3 light) {
#ifdef NEUTRAL_TONE_MAPPING
  // Khronos PBR Neutral first takes off the 4% that a non-metal reflects.
  float darkest = min(-largest(-light), 0.08);
  light -= darkest - 6.25 * darkest * darkest;
#endif
#ifdef ROLLS_OFF
  light = rollOff(light);
#endif
#ifdef AGX_TONE_MAPPING
  light = agx(light);
#endif
  return light;
}

// At a `strength` of 1 it adds under half a step of 8 bits either way. That breaks up the bands of a gradient, and
// leaves whole steps alone.
vec3 dithered(vec3 srgb, float strength) {
  return clamp(srgb + (pixelNoise(gl_FragCoord.xy).x - 0.5) * (strength * (0.98 / 255.0)), 0.0, 1.0);
}
