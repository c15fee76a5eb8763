// Finds a point in a light's shadow maps. src/lighting/shadows/projection.rs draws them with the same projections.
// Where it can, this chooses by `mix` with a bool: ANGLE turns each `?:` into a branch, which Direct3D is slow to compile.

uniform highp sampler2DArrayShadow uShadowAtlas;

// The maps being read. A point is given as the way to it from the map's eye, in `shadowFrame`. `shadowZoom` takes that
// to a tile's half width, and `shadowDepthScale` to its depths.
bool shadowIsSun, shadowIsCube;
int shadowLevel, shadowFirstTile, shadowTile, shadowSun;
float shadowSize, shadowInside, shadowZoom, shadowDepthScale;
mat3 shadowFrame;

// A sun needs `openCascade` next.
void openShadowMaps(int type, int slot, float near, vec3 axis, float outerCutoff) {
  shadowLevel = (slot & 7) - 1;
  shadowTile = shadowFirstTile = (slot >> 3) & 8191;
  shadowSun = slot >> 16;
  shadowSize = float(int(ATLAS_SIDE) >> shadowLevel);
  shadowInside = 1.0 - 2.0 * ATLAS_MARGIN / shadowSize;
  shadowIsSun = type == LIGHT_DIRECTIONAL;
  shadowIsCube = type == LIGHT_POINT || type == LIGHT_SPOT && outerCutoff <= WIDEST_SPOT;
  shadowFrame = shadowIsCube ? mat3(1.0) : frameAlong(axis);
  shadowZoom = shadowIsCube ? 1.0 : outerCutoff * inversesqrt(max(1.0 - outerCutoff * outerCutoff, NARROWEST_SPOT));
  shadowZoom *= shadowInside;
  shadowDepthScale = 1.0 / (near * DEPTH_RATIO);
}

// Finds the cascades that hold a point, which is given from the camera's eye. Each fades into the next towards its
// edge, so that no shadow pops as the camera moves. Gives their shares of the shadow, the nearest's first, and their
// numbers in two bits each, the nearest's lowest. A lamp has one map, with the whole share.
vec4 findCascades(vec3 point, out int cascades) {
  vec4 shares = vec4(!shadowIsSun, 0.0, 0.0, 0.0);
  cascades = 0;
  for (int cascade = shadowIsSun ? CASCADES - 1 : -1; cascade >= 0; cascade--) {
    vec4 map = uCascades[shadowSun * CASCADES + cascade];
    vec2 aside = abs(point.xy - map.xy) * map.w;
    float toEdge = 2.0 * shadowInside - 1.0 - max(aside.x, aside.y);
    if (map.w > 0.0 && toEdge > 0.0) {
      float share = mix(min(toEdge / 0.4, 1.0), 1.0, shares.x == 0.0);
      shares = vec4(share, shares.xyz * (1.0 - share));
      cascades = cascades << 2 | cascade;
    }
  }
  return shares;
}

// Opens one of a sun's maps, and gives the point from that map's eye. A lamp's point stays as it is.
vec3 openCascade(int cascade, vec3 point) {
  if (shadowIsSun) {
    vec4 map = uCascades[shadowSun * CASCADES + cascade];
    point -= map.xyz;
    shadowZoom = map.w;
    shadowDepthScale = dot(uCascadeInverseDepths[shadowSun], vec4(equal(ivec4(0, 1, 2, 3), ivec4(cascade))));
    shadowTile = shadowFirstTile + cascade;
  }
  return point;
}

// Across, up, the layer and the depth.
vec4 inAtlas(vec3 away) {
  int tile = shadowTile;
  float depth = mix(lampDepth(away, shadowDepthScale), away.z * shadowDepthScale, shadowIsSun);
  if (shadowIsCube) {
    vec3 reach = abs(away);
    bool isAlongX = reach.x >= max(reach.y, reach.z), isAlongY = reach.y >= reach.z;
    away = mix(mix(away, away.zxy, bvec3(isAlongY)), away.yzx, bvec3(isAlongX));
    tile += int(!isAlongX) * (4 - 2 * int(isAlongY)) + int(away.z < 0.0);
  }
  float inner = 0.5 * shadowSize - 1.5;
  vec2 texel = clamp(away.xy * (0.5 * shadowSize * shadowZoom / mix(max(abs(away.z), 1e-30), 1.0, shadowIsSun)), -inner, inner);
  int last = (1 << shadowLevel) - 1, row = tile >> shadowLevel;
  texel += (vec2(tile & last, row & last) + 0.5) * shadowSize;
  // Less what a rasterizer's rounding may take off the depth in the map. Not every sampler clamps it.
  return vec4(texel / ATLAS_SIDE, row >> shadowLevel, min(depth - 5e-7, 1.0));
}

// The share of the four texels there that lie behind it. This kind of sampler has no textureLod; gradients of zero pick
// the same level.
float shadowTap(vec4 at) {
  return textureGrad(uShadowAtlas, at, vec2(0.0), vec2(0.0));
}
