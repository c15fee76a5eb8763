// Whether the point being shaded lies in a shadow.

// Over 3 by 3 texels.
float percentageCloser(vec4 at) {
  const vec3 nudge = vec3(0.5, -0.5, 0.0) / ATLAS_SIDE;
  return 0.25 * (shadowTap(at + nudge.xxzz) + shadowTap(at + nudge.xyzz) + shadowTap(at + nudge.yxzz) + shadowTap(at + nudge.yyzz));
}

// In the map that is open.
float mapVisibility(vec3 away, vec3 L, float radius, vec3 halfTube) {
  float texel = 2.0 / (shadowSize * shadowZoom) * (shadowIsSun ? 1.0 : shadowIsCube ? largest(abs(away)) : away.z);
  // The point is lifted off its surface by two texels, so that the filter clears it at any slope and scale.
  away += meshNormal * shadowFrame * (2.0 * texel);
#ifdef SIZES
  float soft = softVisibility(away, L * shadowFrame, radius, halfTube * shadowFrame, texel);
  if (soft >= 0.0) return soft;
#endif

  // Where two surfaces meet, the filter lies across both: light would creep under a thin wall, and a lit corner would
  // get a dark seam. So a point that is partly lit is looked up twice more. Nearer the light, to learn how much of what
  // blocks it is close by; and nearer the eye, which is on its own side of that.
  vec3 aside = vec3(0.0);
  float here = 0.0, nearerLight = 0.0, seen = 0.0;
  int look = 0;
  do {
    nearerLight = seen;
    seen = percentageCloser(inAtlas(away + aside));
    if (look == 0) here = nearerLight = seen;
    aside = (look == 0 ? 12.0 * L : 5.0 * V) * shadowFrame * texel;
    // With a fixed count, a compiler would unroll this, and every pixel would pay for all three.
  } while (++look < (here > 0.0 && here < 1.0 ? 3 : 1));
  return mix(here, seen, clamp((nearerLight - here) / max(1.0 - here, 1e-6), 0.0, 1.0));
}

// 1 in the light whose maps are open, 0 in its shadow.
float shadowVisibility(vec3 position, vec3 L, float radius, vec3 halfTube) {
  if (!shadowIsSun) return mapVisibility((P - position) * shadowFrame, L, radius, halfTube);
  // Each cascade fades into the next, so that no shadow pops as the camera moves.
  float visibility = 0.0, unread = 1.0;
  int cascade = -1;
  do {
    vec3 away = fromEye * shadowFrame;
    float share = unread * openCascade(cascade, away);
    if (share == 0.0) break;
    visibility += share * mapVisibility(away, L, radius, halfTube);
    unread -= share;
  } while (unread > 0.0);
  return visibility + unread;
}
