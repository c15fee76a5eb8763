// From light to sRGB. Above the knee, the brightest channel eases towards 1 and the others towards white.
vec3 applyToneMapping(vec3 light) {
  light = min(light * uExposure, 1e4);
  float peak = largest(light), knee = uToneKnee;
  if (peak > knee) {
    float room = 1.0 - knee, eased = 1.0 - room * room / (peak - knee + room);
    light = mix(vec3(eased), light * (eased / peak), 1.0 / (1.0 + 0.15 * (peak - eased)));
  }
  return toSrgb(light);
}
