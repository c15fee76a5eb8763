// Whether the point being shaded lies in a shadow.

// Over 3 by 3 texels.
float percentageCloser(vec4 at) {
  const vec3 nudge = vec3(0.5, -0.5, 0.0) / ATLAS_SIDE;
  return 0.25 * (shadowTap(at + nudge.xxzz) + shadowTap(at + nudge.xyzz) + shadowTap(at + nudge.yxzz) + shadowTap(at + nudge.yyzz));
}

// Opens a map and gives the point in it, with the size of a texel there. The point is lifted off its surface by two
// texels, so that the filter clears the surface at any slope and scale.
vec3 liftedInMap(int cascade, vec3 point, vec3 normal, out float texel) {
  vec3 away = openCascade(cascade, point);
  texel = 2.0 / (shadowSize * shadowZoom) * mix(mix(away.z, largest(abs(away)), shadowIsCube), 1.0, shadowIsSun);
  return away + normal * (2.0 * texel);
}

// Where two surfaces meet, the filter lies across both: light would creep under a thin wall, and a lit corner would get
// a dark seam. So a point that is partly lit is looked up twice more. Nearer the light, to learn how much of what blocks
// it is close by; and nearer the eye, which is on its own side of that.
//
// One loop takes every look in every cascade, since Direct3D compiles a third level of loops several times as slowly.
float hardVisibility(vec3 point, vec3 normal, vec3 L, vec4 shares, int cascades) {
  vec3 toEye = V * shadowFrame, aside = vec3(0.0);
  float blocked = 0.0, here = 0.0, nearerLight = 0.0, texel;
  int look = 0;
  while (shares.x > 0.0) {
    vec3 away = liftedInMap(cascades & 3, point, normal, texel);
    float seen = percentageCloser(inAtlas(away + aside * texel));
    here = mix(here, seen, look == 0);
    nearerLight = mix(nearerLight, seen, look < 2);
    aside = mix(5.0 * toEye, 12.0 * L, bvec3(look == 0));
    look++;
    if (look == 3 || here <= 0.0 || here >= 1.0) {
      blocked += shares.x * (1.0 - mix(here, seen, clamp((nearerLight - here) / max(1.0 - here, 1e-6), 0.0, 1.0)));
      shares = vec4(shares.yzw, 0.0);
      cascades >>= 2;
      look = 0;
      aside = vec3(0.0);
    }
    END_OF_TURN(shares.x <= 0.0)
  }
  return max(1.0 - blocked, 0.0);
}

// 1 in the light whose maps are open, 0 in its shadow.
float shadowVisibility(vec3 position, vec3 L, float radius, vec3 halfTube) {
  vec3 point = mix(P - position, fromEye, bvec3(shadowIsSun)) * shadowFrame, normal = meshNormal * shadowFrame;
  L *= shadowFrame;
  int cascades;
  vec4 shares = findCascades(point, cascades);
#ifdef SIZES
  // A soft shadow is read from the one cascade that has most of the share. Where two meet, a penumbra that is too
  // narrow for the coarser one fades into the hard shadow.
  bool isFirst = shares.x >= 0.5;
  float texel, penumbra, coarseZoom = uCascades[shadowSun * CASCADES + (cascades >> 2 & 3)].w;
  vec3 away = liftedInMap(cascades >> 2 * int(!isFirst) & 3, point, normal, texel);
  float soft = softVisibility(away, normal, L, radius, halfTube * shadowFrame, texel, penumbra);
  float coarseTexels = 0.5 * penumbra * shadowSize * coarseZoom;
  float softness = step(texel, penumbra) * sign(shares.x) * max(abs(2.0 * shares.x - 1.0), min(coarseTexels - 1.0, 1.0));
  return mix(hardVisibility(point, normal, L, shares * float(softness < 1.0), cascades), soft, softness);
#else
  return hardVisibility(point, normal, L, shares, cascades);
#endif
}
