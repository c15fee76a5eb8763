// The depths of the nearest surface and of the furthest, over the 2 by 2 samples of a texel and those round them. So all
// four texels that a pixel mixes know of its surface. Blended surfaces, in a layer of their own, hide nothing.

uniform highp sampler2DArray uInput;
// The nearest opaque surface, the furthest, and the nearest of any kind.
out uvec4 bounds;

float depthOf(float stored) {
  mat4 rows = transpose(uClipFromOffset);
  return stored < 1.0 ? clamp(rows[2].w / (2.0 * stored - 1.0 - dot(rows[2].xyz, rows[3].xyz)), uNear, uFar) : uFar;
}

void main() {
  ivec2 first = 2 * ivec2(gl_FragCoord.xy) - 1, last = textureSize(uInput, 0).xy - 1;
  float nearest = 1.0, furthest = 0.0, glass = 1.0;
  for (int number = 0; number < 20; number++) {
    // A square of 4 by 4, and one more beyond each corner.
    ivec2 aside = number < 16 ? ivec2(number & 3, number >> 2) : 5 * ivec2(number & 1, number >> 1 & 1) - 1;
    ivec2 at = clamp(first + aside, ivec2(0), last);
    float solid = texelFetch(uInput, ivec3(at, 0), 0).r;
    furthest = max(furthest, solid);
    nearest = min(nearest, solid);
#ifdef BLENDED_DEPTHS
    glass = min(glass, texelFetch(uInput, ivec3(at, 1), 0).r);
#endif
  }
  bounds = floatBitsToUint(vec4(depthOf(nearest), depthOf(furthest), depthOf(min(nearest, glass)), 0.0));
}
