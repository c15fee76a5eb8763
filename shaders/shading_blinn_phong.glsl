// Blinn-Phong: a matte part, and a highlight where the surface faces halfway between the light and the eye.
// Each shading model has the same functions, from `prepareShading` on.

vec3 diffuseLight = vec3(0.0), specularLight = vec3(0.0);

// (N·H)^shininess, where H = normalize(L + V).
float highlight(vec3 L, float NdotL) {
  // N·H times its own size, which needs no root. The last digit keeps the divisor above 0.
  float along = NdotL + dot(N, V), squared = along * abs(along) / (2.000001 + 2.0 * dot(L, V));
#ifdef DIAGNOSTIC
  along = dot(reflect(-L, N), V);
  if (int(gl_FragCoord.x) < uPhongColumns) squared = along * abs(along);
#endif
  // The base stays above 0, because pow(0, 0) is undefined.
  return pow(clamp(squared, 1e-30, 1.0), 0.5 * shininess);
}

// Works out what all lights share.
void prepareShading() {}

// The angle by which a light may move before its highlight is down to 60%.
float highlightWidth() {
  return 2.0 * inversesqrt(max(shininess, 1.0));
}

// What is left of its peak under a disc whose solid angle is `crowding` times its own.
vec2 highlightHeight(vec2 crowding) {
  return inversesqrt(1.0 + crowding * crowding);
}

// Takes in the light that falls on the surface from the way L. `gloss` multiplies its highlight.
void shadeLight(vec3 light, vec3 L, float gloss) {
  diffuseLight += light;
  specularLight += light * (gloss * highlight(L, dot(N, L)));
}

// What the surface gives back of all the lights, in two parts.
vec3 shadedMatte() {
  return diffuse * diffuseLight;
}

vec3 shadedHighlight() {
  return specular * specularLight;
}

// What it gives back of the ambient light and the sky.
vec3 shadedSurroundings() {
  vec3 color = diffuse * uAmbient;
#ifdef SKY
  // A highlight holds 8 / (shininess + 8) of `specular`. That would leave chrome black, so a material that is more
  // specular than matte goes towards a mirror.
  float mirror = clamp(largest(specular) - largest(uDiffuse), 0.0, 1.0);
  float share = mix(8.0 / (max(shininess, 0.0) + 8.0), 1.0, mirror * mirror);
  float likeRoughness = sqrt(sqrt(2.0 / (max(shininess, 0.0) + 2.0)));
  color += diffuse * skyLight(N, 1.0) + specular * share * skyReflection(likeRoughness);
#endif
  return color * occlusion;
}
