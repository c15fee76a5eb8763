// Looks a point up in a light's shadow map. src/lighting/shadows/projection.rs draws the maps with the same projections.

uniform highp sampler2DArrayShadow uShadowAtlas;

// Two unit vectors across `axis`, and the axis.
mat3 frameAlong(vec3 axis) {
  vec3 right = normalize(abs(axis.y) < 0.9 ? vec3(axis.z, 0.0, -axis.x) : vec3(0.0, -axis.z, axis.y));
  return mat3(right, cross(axis, right), axis);
}

// The share of a 3 by 3 texel patch that lies behind `at`, which runs from -1 to 1 across the tile.
float percentageCloser(int level, int tile, float size, vec3 at) {
  int last = (1 << level) - 1, row = tile >> level;
  vec2 texel = clamp(at.xy * 0.5 * size, 1.5 - 0.5 * size, 0.5 * size - 1.5);
  texel += (vec2(tile & last, row & last) + 0.5) * size;
  vec4 centre = vec4(texel / ATLAS_SIDE, row >> level, at.z);
  const vec3 nudge = vec3(0.5, -0.5, 0.0) / ATLAS_SIDE;
  // This kind of sampler has no textureLod; gradients of zero pick the same level.
#define TAP(by) textureGrad(uShadowAtlas, centre + nudge.by, vec2(0.0), vec2(0.0))
  return 0.25 * (TAP(xxzz) + TAP(xyzz) + TAP(yxzz) + TAP(yyzz));
}

// 1 in the light, 0 in its shadow.
float shadowVisibility(int type, int slot, float near, vec3 position, vec3 axis, float outerCutoff) {
  int level = (slot & 7) - 1, tile = (slot >> 3) & 4095, sun = slot >> 15;
  float size = float(int(ATLAS_SIDE) >> level), inside = 1.0 - 2.0 * ATLAS_MARGIN / size;
  // The point is lifted off its surface by two texels, so that the filter clears it at any slope and scale.
  vec3 lift = meshNormal * (4.0 / size);
  vec3 at;
  if (type == LIGHT_DIRECTIONAL) {
    mat3 frame = frameAlong(axis);
    vec3 inFrame = fromEye * frame;
    // The nearest cascade that holds the point.
    int cascade = CASCADES;
    for (int nearer = CASCADES - 1; nearer >= 0; nearer--) {
      vec4 map = uCascades[sun * CASCADES + nearer];
      vec2 centre = map.xy;
      float inverseHalfWidth = map.w;
      vec2 away = abs(inFrame.xy - centre) * inverseHalfWidth;
      if (max(away.x, away.y) < 2.0 * inside - 1.0) cascade = nearer;
    }
    if (cascade == CASCADES) return 1.0;
    vec4 map = uCascades[sun * CASCADES + cascade];
    vec3 origin = map.xyz;
    float inverseHalfWidth = map.w, inverseDepth = uCascadeInverseDepths[sun][cascade];
    at = (inFrame + lift * frame / inverseHalfWidth - origin) * vec3(inverseHalfWidth, inverseHalfWidth, inverseDepth);
    tile += cascade;
  } else {
    vec3 away = P - position;
    float zoom = inside;
    if (type == LIGHT_SPOT && outerCutoff > WIDEST_SPOT) {
      zoom *= outerCutoff * inversesqrt(max(1.0 - outerCutoff * outerCutoff, NARROWEST_SPOT));
      away += lift * dot(away, axis) / zoom;
      at = away * frameAlong(axis);
    } else {
      away += lift * largest(abs(away)) / zoom;
      vec3 reach = abs(away);
      int face = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
      at = face == 0 ? away.yzx : face == 1 ? away.zxy : away;
      tile += 2 * face + int(at.z < 0.0);
    }
    at = vec3(at.xy * zoom / max(abs(at.z), near), lampDepth(away, 1.0 / (near * DEPTH_RATIO)));
  }
  // Less what a rasterizer's rounding may take off the depth in the map. Not every sampler clamps it.
  return percentageCloser(level, tile, size, vec3(at.xy, min(at.z - 5e-7, 1.0)));
}
