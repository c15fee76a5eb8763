// A light's colour and attenuation in one texel, which spares every pixel a fetch for each light. Six numbers that are
// not negative share four words, and each keeps at least 12 bits of its mantissa.
//
//   top 21 bits   red        green      blue       quadratic
//   low 11 bits   constant's two halves linear's two halves

uvec4 packBrightness(vec3 color, vec3 attenuation) {
  uvec2 split = floatBitsToUint(attenuation.xy) >> 9;
  return (floatBitsToUint(vec4(color, attenuation.z)) & ~2047u) | (split.xxyy >> uvec4(11, 0, 11, 0) & 2047u);
}

vec3 unpackColor(uvec4 words) {
  return uintBitsToFloat(words.xyz & ~2047u);
}

vec3 unpackAttenuation(uvec4 words) {
  return uintBitsToFloat(uvec3((words.xz << 21 >> 1) | (words.yw & 2047u) << 9, words.w & ~2047u));
}
