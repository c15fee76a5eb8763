// Cookies and IES profiles, which src/renderer/patterns.rs lays in the layers of one texture.

uniform highp sampler2DArray uPatterns;

// As seen from behind the light: to the right, upwards and ahead.
mat3 patternFrame(vec3 right, vec3 axis, int extras) {
  return mat3((extras & MIRRORED) == 0 ? right : -right, cross(right, axis), axis);
}

// What they let out along `way`, which is in that frame. `blur` is the angle to average over.
vec3 patternColor(int type, int extras, vec3 way, float outerCutoff, float blur) {
  int cookie = extras & PATTERN_MASK, profile = extras >> PATTERN_BITS & PATTERN_MASK;
  float side = float(textureSize(uPatterns, 0).x);
  vec3 color = vec3(1.0);
  if (type == LIGHT_SPOT && cookie != 0) {
    // The image spans the outer cone.
    float zoom = 0.5 * max(outerCutoff, 0.02) * inversesqrt(max(1.0 - outerCutoff * outerCutoff, 1e-8)) / max(way.z, 1e-4);
    color = textureLod(uPatterns, vec3(0.5 + vec2(way.x, -way.y) * zoom, cookie - 1), log2(blur * zoom * side + 1e-9)).rgb;
  }
  if (profile != 0) {
    // atan(0, 0) is undefined.
    vec2 angles = vec2(sqrt(abs(atan(length(way.xy), way.z)) / HALF_TURN), fract(atan(way.y, way.x == 0.0 ? 1e-9 : way.x) / (2.0 * HALF_TURN)));
    vec3 shares = textureLod(uPatterns, vec3((0.5 + angles * (vec2(side, PROFILE_ROWS) - 1.0)) / side, profile - 1), 0.0).rgb;
    color *= shares.r > 0.11 ? shares.r : shares.g > 0.11 ? shares.g / 8.0 : shares.b / 64.0;
  }
  return color;
}
