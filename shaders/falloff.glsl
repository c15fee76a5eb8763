// How a light fades with distance, and towards a spot's edge.

#define ANY_TYPE -1

// It ends smoothly at its range. Within its `radius` it gets no brighter.
float distanceFalloff(float d, float inverseRange, vec3 attenuation, float radius) {
  float share = d * inverseRange;
  share *= share;
  float window = max(1.0 - share * share, 0.0);
#ifdef SIZES
  d = max(d, radius);
#endif
  return window * window / max(attenuation.x + (attenuation.y + attenuation.z * d) * d, 0.0001);
}

float coneShare(float cosine, float innerCutoff, float outerCutoff) {
  float share = clamp((cosine - outerCutoff) / max(innerCutoff - outerCutoff, 0.001), 0.0, 1.0);
  return share * share;
}

#ifdef SIZES
#define TUBE_PIECES 8

// Cuts a tube into pieces that are shortest at `nearest`, where it passes `gap` from what it lights. Gives the middle
// of one, along the tube, and its share of the length.
vec2 tubePiece(int piece, float halfLength, float nearest, float gap) {
  vec2 ends = (vec2(-halfLength, halfLength) - nearest) / gap;
  // ANGLE's asinh for Direct3D cancels to log(0) far below zero.
  ends = sign(ends) * asinh(abs(ends));
  vec3 cuts = gap * sinh(mix(ends.xxx, ends.yyy, (float(piece) + vec3(0.0, 0.5, 1.0)) / float(TUBE_PIECES)));
  return vec2(nearest + cuts.y, (cuts.z - cuts.x) / (2.0 * halfLength));
}
#endif
