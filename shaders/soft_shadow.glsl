// Percentage-closer soft shadows: finds how far off the blockers are, and then filters as wide as their penumbra.
// The `spread` of a blocker is that width over the source's: 0 on the surface, and 1 halfway to a lamp.

uniform highp sampler2DArray uShadowDepths;

#define SEARCH_TAPS 16
#define FILTER_TAPS 32
// In radians, each way. Fitted to pictures under many points.
#define WIDEST_ANGLE 0.3

// `away`, but this much nearer the light.
vec3 towardsLight(vec3 away, float by) {
  return mix(away * max(1.0 - by / length(away), 0.0), away - vec3(0.0, 0.0, by), bvec3(shadowIsSun));
}

// Also gives the width of the penumbra. Within a texel the plain filter does better, and the result here is 0.
float softVisibility(vec3 away, vec3 normal, vec3 L, float radius, vec3 halfTube, float texel, out float penumbra) {
  halfTube -= L * dot(halfTube, L);
  float extent = radius + length(halfTube), d = length(away);
  int taps = SEARCH_TAPS * int(extent > 0.0);
  extent = max(extent, 1e-20);
  mat2x3 disc = mat2x3(frameAlong(L)) * radius;
  // How much nearer the light the surface's own plane is, for each step across the light.
  vec3 slope = -normal / max(dot(normal, L), 0.1);
  // Each tap turns on from the last by the golden angle, and each pixel starts elsewhere.
  const mat2 turn = mat2(-0.737369, 0.675490, -0.675490, -0.737369);
  vec2 noise = pixelNoise(gl_FragCoord.xy), way = vec2(cos(2.0 * HALF_TURN * noise.y), sin(2.0 * HALF_TURN * noise.y));

  float widest = mix(min(2.0, d / extent), min(away.z, 0.05 * shadowSize * texel / extent), shadowIsSun);
  float spreads = 0.0, weights = 0.0;
  for (int tap = 0; tap < taps; tap++) {
    float share = max(float(tap) - noise.x, 0.0) / float(SEARCH_TAPS - 1), searched = widest * share * share;
    way = turn * way;
    vec3 aside = (disc * way + halfTube * float(2 * (tap & 1) - 1)) * searched, at = away + aside;
    float depth = textureLod(uShadowDepths, inAtlas(at).xyz, 0.0).r;
    float blocker = mix(depth * depth, depth, shadowIsSun) / shadowDepthScale;
    float gap = mix(length(at), at.z, shadowIsSun) - blocker, spread = mix(gap / max(blocker, 1e-20), gap, shadowIsSun);
    // One that is too close to the surface to hide any of the source from here does not count.
    if (depth < 1.0 && gap > max(dot(aside, slope), 0.0) && spread > 0.4 * searched) {
      float weight = 1.0 / (share + 0.1);
      spreads += weight * spread;
      weights += weight;
    }
    END_OF_TURN(tap + 1 >= taps)
  }
  float spread = min(spreads / max(weights, 1e-9), 2.0 * widest);
  // The map holds only a caster's near side, which overstates the spread of a thick one close to the lamp. The taps
  // would then leap over its whole shadow, so their angle from the lamp eases off towards a limit.
  float angle = mix(spread * extent / d, 0.0, shadowIsSun);
  spread *= inversesqrt(1.0 + angle * angle / (WIDEST_ANGLE * WIDEST_ANGLE));
  float gap = mix(d * spread / (1.0 + spread), spread, shadowIsSun);
  penumbra = spread * extent;
  taps = FILTER_TAPS * int(penumbra >= texel);

  float lit = 0.0;
  for (int tap = 0; tap < taps; tap++) {
    float share = (float(tap) + noise.x) / float(FILTER_TAPS);
    way = turn * way;
    // A ball's points are spread over its disc by area, and a tube's along it.
    vec3 aside = (disc * way * sqrt(fract(share * 7.0)) + halfTube * (2.0 * share - 1.0)) * spread;
    float rise = max(dot(aside, slope), 0.3 * gap * length(aside) / penumbra);
    lit += shadowTap(inAtlas(towardsLight(away + aside, rise)));
    END_OF_TURN(tap + 1 >= taps)
  }
  return lit / float(FILTER_TAPS);
}
