// From light to sRGB.
vec3 applyToneMapping(vec3 light) {
  light *= uExposure;
#ifdef SOFT_TONE_MAPPING
  // Above the knee, the brightest channel eases towards 1 and the others towards white.
  const float knee = 0.6, room = 1.0 - knee;
  light = min(light, 1e4);
  float peak = largest(light);
  if (peak > knee) {
    float eased = 1.0 - room * room / (peak - knee + room);
    light = mix(vec3(eased), light * (eased / peak), 1.0 / (1.0 + 0.15 * (peak - eased)));
  }
#endif
  return toSrgb(light);
}
