// Blinn-Phong, for one light at a time.

#define ANY_TYPE -1

// Runs `body` for each `at` below `end`. Without the second test llvmpipe runs the body once too often, and
// without the first SwiftShader loses a light where neighbouring pixels stop at different times.
#define WALK(at, end, body) while (at < end) { body; if (++at >= end) break; }

vec3 diffuseLight = vec3(0.0), specularLight = vec3(0.0);
int lightsWalked = 0, lightsReached = 0;

// How well the surface mirrors the light into the eye: (N·H)^shininess, where H = normalize(L + V).
float highlight(vec3 L, float NdotL) {
  // N·H times its own size, which needs no root. The last digit keeps the divisor above 0.
  float along = NdotL + dot(N, V), squared = along * abs(along) / (2.000001 + 2.0 * dot(L, V));
#ifdef DIAGNOSTIC
  along = dot(reflect(-L, N), V);
  if (uCounts.z == VIEW_PHONG && int(gl_FragCoord.x) < uCounts.w) squared = along * abs(along);
#endif
  // The base stays above 0, because pow(0, 0) is undefined.
  return pow(clamp(squared, 1e-30, 1.0), 0.5 * shininess);
}

// A caller that knows the light's type says so, and the compiler drops the reads that only other types need.
void addLight(int index, int knownType) {
#pragma insert light_fields
  if (knownType != ANY_TYPE) type = knownType;

  vec3 L = -normedDirection;
  float strength = 1.0;
  if (type != LIGHT_DIRECTIONAL) {
    vec3 toLight = position - P;
    float d2 = max(dot(toLight, toLight), 1e-30), overD = inversesqrt(d2), d = d2 * overD;
    L = toLight * overD;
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
    vec3 axis = type == LIGHT_SPOT ? normedConeDirection : normedDirection;
    strength *= unblocked(type, shadowSlot, shadowNear, position, axis, outerCutoff);
  }
#endif
  vec3 light = color * (intensity * strength);
#pragma insert light
  diffuseLight += light;
  specularLight += light * highlight(L, NdotL);
}
