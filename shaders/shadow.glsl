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

// One map, or the six of a cube. `away` leads from the map's eye to the point, in the map's `frame`. `zoom` takes that
// to the tile's half width, and `depthScale` to its depths.
float mapVisibility(int type, bool isCube, int level, int tile, vec3 away, mat3 frame, float zoom, float depthScale, vec3 L) {
  float size = float(int(ATLAS_SIDE) >> level);
  float texel = 2.0 / (size * zoom) * (type == LIGHT_DIRECTIONAL ? 1.0 : isCube ? largest(abs(away)) : away.z);
  // The point is lifted off its surface by two texels, so that the filter clears it at any slope and scale.
  away += meshNormal * frame * (2.0 * texel);

  // Where two surfaces meet, the filter lies across both: light would creep under a thin wall, and a lit corner would
  // get a dark seam. So a point that is partly lit is looked up twice more. Nearer the light, to learn how much of what
  // blocks it is close by; and nearer the eye, which is on its own side of that.
  vec3 aside = vec3(0.0);
  float here = 0.0, nearerLight = 0.0, seen = 0.0;
  for (int look = 0; look < 3; look++) {
    vec3 at = away + aside;
    int face = 0;
    if (type == LIGHT_DIRECTIONAL) {
      at *= vec3(zoom, zoom, depthScale);
    } else {
      float depth = lampDepth(at, depthScale);
      if (isCube) {
        vec3 reach = abs(at);
        face = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 2 : 4;
        at = face == 0 ? at.yzx : face == 2 ? at.zxy : at;
        face += int(at.z < 0.0);
      }
      at = vec3(at.xy * zoom / max(abs(at.z), 1e-30), depth);
    }
    nearerLight = seen;
    // Less what a rasterizer's rounding may take off the depth in the map. Not every sampler clamps it.
    seen = percentageCloser(level, tile + face, size, vec3(at.xy, min(at.z - 5e-7, 1.0)));
    if (look == 0) here = nearerLight = seen;
    aside = (look == 0 ? 12.0 * L : 5.0 * V) * frame * texel;
    if (look == 2 || here <= 0.0 || here >= 1.0) break;
  }
  return mix(here, seen, clamp((nearerLight - here) / max(1.0 - here, 1e-6), 0.0, 1.0));
}

// Each cascade that holds the point fades into the next towards its edge, so that no shadow pops as the camera moves.
float sunVisibility(int level, int tile, int sun, float inside, vec3 L) {
  mat3 frame = frameAlong(-L);
  vec3 inFrame = fromEye * frame;
  float visibility = 0.0, unread = 1.0;
  int cascade = -1;
  do {
    // The next one that holds it, and its share: all that is left, if no later one does.
    float share = 0.0;
    int after = cascade;
    cascade = CASCADES;
    for (int nearer = CASCADES - 1; nearer >= 0; nearer--) {
      vec4 map = uCascades[sun * CASCADES + nearer];
      vec2 away = abs(inFrame.xy - map.xy) * map.w;
      float toEdge = 2.0 * inside - 1.0 - max(away.x, away.y);
      if (nearer > after && map.w > 0.0 && toEdge > 0.0) {
        share = cascade == CASCADES ? 1.0 : min(toEdge / 0.4, 1.0);
        cascade = nearer;
      }
    }
    if (cascade == CASCADES) break;
    vec4 map = uCascades[sun * CASCADES + cascade];
    vec3 origin = map.xyz;
    float inverseHalfWidth = map.w, inverseDepth = uCascadeInverseDepths[sun][cascade];
    share *= unread;
    visibility += share * mapVisibility(LIGHT_DIRECTIONAL, false, level, tile + cascade, inFrame - origin, frame, inverseHalfWidth, inverseDepth, L);
    unread -= share;
  } while (unread > 0.0);
  return visibility + unread;
}

// 1 in the light, 0 in its shadow. `axis` is a spot's, and L the way to the light.
float shadowVisibility(int type, int slot, float near, vec3 position, vec3 axis, float outerCutoff, vec3 L) {
  int level = (slot & 7) - 1, tile = (slot >> 3) & 8191, sun = slot >> 16;
  float inside = 1.0 - 2.0 * ATLAS_MARGIN / float(int(ATLAS_SIDE) >> level);
  if (type == LIGHT_DIRECTIONAL) return sunVisibility(level, tile, sun, inside, L);
  bool isCube = type == LIGHT_POINT || outerCutoff <= WIDEST_SPOT;
  mat3 frame = isCube ? mat3(1.0) : frameAlong(axis);
  float zoom = isCube ? 1.0 : outerCutoff * inversesqrt(max(1.0 - outerCutoff * outerCutoff, NARROWEST_SPOT));
  return mapVisibility(LIGHT_POINT, isCube, level, tile, (P - position) * frame, frame, zoom * inside, 1.0 / (near * DEPTH_RATIO), L);
}
