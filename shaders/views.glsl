// Pictures that show one part of the work.

// Dark blue at 0, through green and yellow, to red at 1.
vec3 heat(float share) {
  vec3 away = 4.0 * (0.05 + 0.85 * clamp(share, 0.0, 1.0)) - vec3(3.0, 2.0, 1.0);
  return clamp(1.5 - abs(away), 0.0, 1.0);
}

vec3 diagnosticColor(vec3 lit) {
  vec3 part = uView == VIEW_DIFFUSE ? shadedMatte() : shadedHighlight();
  if (uView == VIEW_DIFFUSE || uView == VIEW_SPECULAR) return toSrgb(toneMapped(part * uExposure));
  if (uView == VIEW_NORMALS) return N * 0.5 + 0.5;
  if (uView == VIEW_LIGHTS) return lightsReached == 0 ? vec3(0.0) : heat(log2(float(lightsReached)) / 5.0);
  if (uView == VIEW_CULLING) return heat((float(lightsWalked) / float(max(lightsReached, 1)) - 1.0) / 2.0);
  float lux = HALF_TURN * dot(arrivedLight, vec3(0.2126, 0.7152, 0.0722));
  // Five powers of ten, from 0.1.
  if (uView == VIEW_LUX) return lux > 0.0 ? heat(log2(10.0 * lux) / log2(1e5)) : vec3(0.0);
  return lit;
}
