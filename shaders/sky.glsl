// Reads the panorama of src/lighting/sky, whose each mipmap is blurred for twice the roughness of the one before.

uniform highp sampler2D uSky;

// The light from the way `to`, blurred as by a surface this rough. At 1, it is what a white, matte surface gives back.
vec3 skyLight(vec3 to, float blur) {
  float sharpestRows = float(textureSize(uSky, 0).y), rows = min(SKY_LEAST_ROWS / max(blur, 1e-6), sharpestRows);
  // atan(0, 0) is undefined.
  float across = atan(to.z, to.x == 0.0 ? 1e-9 : to.x) / (2.0 * HALF_TURN) + 0.5 + uSkyTurns;
  // The first and the last row lie on the poles.
  float down = (0.5 + (rows - 1.0) * acos(clamp(to.y, -1.0, 1.0)) / HALF_TURN) / rows;
  return uSkyIntensity * textureLod(uSky, vec2(across, down), log2(sharpestRows / rows)).rgb;
}

#ifdef LIT
// A rough surface gathers from nearer its normal than a mirror does.
vec3 skyReflection(float blur) {
  float alpha = blur * blur;
  return skyLight(unit(mix(reflect(-V, N), N, alpha * alpha)), blur);
}
#endif
