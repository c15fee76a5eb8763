// Pictures that show one part of the work.

// Dark blue at 0, through green and yellow, to red at 1.
vec3 heat(float share) {
  vec3 away = 4.0 * (0.05 + 0.85 * clamp(share, 0.0, 1.0)) - vec3(3.0, 2.0, 1.0);
  return clamp(1.5 - abs(away), 0.0, 1.0);
}

vec3 shown(vec3 lit) {
  int view = uCounts.z;
  if (view == VIEW_DIFFUSE) return developed(diffuse * diffuseLight);
  if (view == VIEW_SPECULAR) return developed(specular * specularLight);
  if (view == VIEW_NORMALS) return N * 0.5 + 0.5;
  if (view == VIEW_LIGHTS) return lightsReached == 0 ? vec3(0.0) : heat(log2(float(lightsReached)) / 5.0);
  if (view == VIEW_CULLING) return heat((float(lightsWalked) / float(max(lightsReached, 1)) - 1.0) / 2.0);
  return lit;
}
