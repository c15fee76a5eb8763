// The depths of the nearest surface and of the furthest, over the 2 by 2 samples of a texel and those round them. So all
// four texels that a pixel mixes know of its surface. Blended surfaces, in a layer of their own, hide nothing.

// The nearest opaque surface, the furthest, and the nearest of any kind.
out uvec4 bounds;

float depthOf(float stored) {
  mat4 rows = transpose(uClipFromOffset);
  return stored < 1.0 ? clamp(rows[2].w / (2.0 * stored - 1.0 - dot(rows[2].xyz, rows[3].xyz)), uNear, uFar) : uFar;
}

// The nearest and the furthest of the stored depths round this texel.
vec2 depthsInLayer(int layer, int samples) {
  ivec2 first = 2 * ivec2(gl_FragCoord.xy) - 1, last = textureSize(uDepths, 0).xy - 1;
  vec2 depths = vec2(1.0, 0.0);
  for (int number = 0; number < samples; number++) {
    // A square of 4 by 4, and one more beyond each corner.
    ivec2 aside = number < 16 ? ivec2(number & 3, number >> 2) : 5 * ivec2(number & 1, number >> 1 & 1) - 1;
    float stored = texelFetch(uDepths, ivec3(clamp(first + aside, ivec2(0), last), layer), 0).r;
    depths = vec2(min(depths.x, stored), max(depths.y, stored));
  }
  return depths;
}

void main() {
  vec2 opaque = depthsInLayer(0, 20);
  float glass = depthsInLayer(1, 20 * uHasGlass).x;
  bounds = floatBitsToUint(vec4(depthOf(opaque.x), depthOf(opaque.y), depthOf(min(opaque.x, glass)), 0.0));
}
