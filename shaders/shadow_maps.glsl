// Finds a point in a light's shadow maps. src/lighting/shadows/projection.rs draws them with the same projections.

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

// Goes on from `cascade` to the next that holds a point, which is given from the camera's eye and comes back from the
// map's. Returns its share of the shadow: 0 if there is none, and less than 1 towards its edge if a later one follows.
float openCascade(inout int cascade, inout vec3 away) {
  int after = cascade;
  float share = 0.0;
  cascade = 0;
  for (int nearer = CASCADES - 1; nearer >= 0; nearer--) {
    vec4 map = uCascades[shadowSun * CASCADES + nearer];
    vec2 aside = abs(away.xy - map.xy) * map.w;
    float toEdge = 2.0 * shadowInside - 1.0 - max(aside.x, aside.y);
    if (nearer > after && map.w > 0.0 && toEdge > 0.0) {
      share = share == 0.0 ? 1.0 : min(toEdge / 0.4, 1.0);
      cascade = nearer;
    }
  }
  vec4 map = uCascades[shadowSun * CASCADES + cascade];
  away -= map.xyz;
  shadowZoom = map.w;
  shadowDepthScale = uCascadeInverseDepths[shadowSun][cascade];
  shadowTile = shadowFirstTile + cascade;
  return share;
}

// Across, up, the layer and the depth.
vec4 inAtlas(vec3 away) {
  int tile = shadowTile;
  float depth = shadowIsSun ? away.z * shadowDepthScale : lampDepth(away, shadowDepthScale);
  if (shadowIsCube) {
    vec3 reach = abs(away);
    int face = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 2 : 4;
    away = face == 0 ? away.yzx : face == 2 ? away.zxy : away;
    tile += face + int(away.z < 0.0);
  }
  float inner = 0.5 * shadowSize - 1.5;
  vec2 texel = clamp(away.xy * (0.5 * shadowSize * shadowZoom / (shadowIsSun ? 1.0 : max(abs(away.z), 1e-30))), -inner, inner);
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
