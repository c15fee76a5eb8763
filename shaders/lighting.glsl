// How much of one light arrives at the point being shaded.

int lightsWalked = 0, lightsReached = 0;
vec3 arrivedLight = vec3(0.0);

// The first insert declares each field of the light at `index`, under its name in `LightProps`.
// A caller that knows the light's type says so, and the compiler drops the reads that only other types need.
void addLight(int index, int knownType) {
#pragma insert light_fields
  if (knownType != ANY_TYPE) type = knownType;
  vec3 lightAxis = type == LIGHT_SPOT ? normedConeDirection : normedDirection;

  vec3 L = -normedDirection;
  float strength = 1.0, d = 1.0;
  if (type != LIGHT_DIRECTIONAL) {
    vec3 toLight = position - P;
    float d2 = max(dot(toLight, toLight), 1e-30), inverseD = inversesqrt(d2);
    d = d2 * inverseD;
    L = toLight * inverseD;
    strength = distanceFalloff(d, inverseRange, attenuation, radius);
  }
  // A light with a size faces the surface from many ways, and its highlight comes from one of them.
  float facing = max(dot(N, L), 0.0), gloss = 1.0;
  vec3 highlightL = L, halfTube = normedDirection * (halfLength * float(type == LIGHT_POINT));
#ifdef SIZES
  if (radius + halfLength > 0.0) {
    spreadSource(L * d, radius, halfTube, inverseRange, attenuation, strength, facing, highlightL, gloss);
  }
#endif
  if (type == LIGHT_SPOT) strength *= coneShare(-dot(L, normedConeDirection), innerCutoff, outerCutoff);
  lightsWalked++;
  lightsReached += int(strength > 0.0);

  strength *= facing;
#ifdef SHADOWS
  if (shadowSlot != 0 && strength > 0.0) {
    openShadowMaps(type, shadowSlot, shadowNear, lightAxis, outerCutoff);
    strength *= shadowVisibility(position, L, radius, halfTube);
  }
#endif
  vec3 light = color * (intensity * strength);
#ifdef PATTERNS
  if (type != LIGHT_DIRECTIONAL) {
    mat3 frame = patternFrame(vec3(rightX, rightY, rightZ), lightAxis, extras);
    float pixelAngle = uPixelAngle * length(fromEye) * inversesqrt(max(dot(meshNormal, V), 0.05)) / d;
    light *= patternColor(type, extras, -L * frame, outerCutoff, pixelAngle);
  }
#endif
  {
#pragma insert light
  }
#ifdef DIAGNOSTIC
  arrivedLight += light;
#endif
  shadeLight(light, highlightL, gloss);
}
