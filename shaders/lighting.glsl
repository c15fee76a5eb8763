// How much of one light arrives at the point being shaded.

#define ANY_TYPE -1

int lightsWalked = 0, lightsReached = 0;
vec3 arrivedLight = vec3(0.0);

// The first insert declares each field of the light at `index`, under its name in `LightProps`.
// A caller that knows the light's type says so, and the compiler drops the reads that only other types need.
void addLight(int index, int knownType) {
#pragma insert light_fields
  if (knownType != ANY_TYPE) type = knownType;

  vec3 L = -normedDirection;
  float strength = 1.0;
  if (type != LIGHT_DIRECTIONAL) {
    vec3 toLight = position - P;
    float d2 = max(dot(toLight, toLight), 1e-30), inverseD = inversesqrt(d2), d = d2 * inverseD;
    L = toLight * inverseD;
    float share = d * inverseRange;
    share *= share;
    float window = max(1.0 - share * share, 0.0);
    strength = window * window / max(attenuation.x + attenuation.y * d + attenuation.z * d2, 0.0001);
  }
  if (type == LIGHT_SPOT) {
    float cone = (-dot(L, normedConeDirection) - outerCutoff) / max(innerCutoff - outerCutoff, 0.001);
    cone = clamp(cone, 0.0, 1.0);
    strength *= cone * cone;
  }
  lightsWalked++;
  lightsReached += int(strength > 0.0);

  float NdotL = dot(N, L);
  strength *= max(NdotL, 0.0);
#ifdef SHADOWS
  if (shadowSlot != 0 && strength > 0.0) {
    strength *= shadowVisibility(type, shadowSlot, shadowNear, position, normedConeDirection, outerCutoff, L);
  }
#endif
  vec3 light = color * (intensity * strength);
#pragma insert light
#ifdef DIAGNOSTIC
  arrivedLight += light;
#endif
  shadeLight(light, L, NdotL);
}
