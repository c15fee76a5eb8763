// Blinn-Phong: a matte part, and a highlight where the surface faces halfway between the light and the eye.

vec3 diffuseLight = vec3(0.0), specularLight = vec3(0.0);

// (N·H)^shininess, where H = normalize(L + V).
float highlight(vec3 L, float NdotL) {
  // N·H times its own size, which needs no root. The last digit keeps the divisor above 0.
  float along = NdotL + dot(N, V), squared = along * abs(along) / (2.000001 + 2.0 * dot(L, V));
#ifdef DIAGNOSTIC
  along = dot(reflect(-L, N), V);
  if (uView == VIEW_PHONG && int(gl_FragCoord.x) < uMiddleColumn) squared = along * abs(along);
#endif
  // The base stays above 0, because pow(0, 0) is undefined.
  return pow(clamp(squared, 1e-30, 1.0), 0.5 * shininess);
}

// Takes in the light that falls on the surface from the way L.
void shadeLight(vec3 light, vec3 L, float NdotL) {
  diffuseLight += light;
  specularLight += light * highlight(L, NdotL);
}

// What the surface gives back of all the lights.
vec3 shadeSurface() {
  return emissive + diffuse * (uAmbient + diffuseLight) + specular * specularLight;
}
