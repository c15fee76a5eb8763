// glTF's model: a GGX highlight, over a matte part that a metal lacks. It has the functions of
// shading_blinn_phong.glsl. Our lights hold no factor of π, so the matte part lacks its 1 / π and GGX does too.

vec3 diffuseLight = vec3(0.0), specularLight = vec3(0.0);

float NdotV, alpha2, viewMasking;
// The reflectance head on and at a grazing angle: of the whole surface, and of its non-metal part.
vec3 f0;
float f90, dielectricF0, dielectricF90;
// What one bounce off the microfacets gives back of even light, if they are white, and how much of that is Fresnel's.
float albedo, grazingAlbedo;

void prepareShading() {
  // A lamp is a point, and would not show in a perfect mirror.
  roughness = min(max(roughness, 0.045) + normalSpread, 1.0);
  NdotV = clamp(dot(N, V), 1e-4, 1.0);
  float alpha = roughness * roughness;
  alpha2 = alpha * alpha;
  viewMasking = sqrt(mix(NdotV * NdotV, 1.0, alpha2));

  vec3 dielectric = min(uReflectance * specular, 1.0) * specularIntensity;
  dielectricF0 = largest(dielectric);
  dielectricF90 = specularIntensity;
  f0 = mix(dielectric, diffuse, metallic);
  f90 = mix(specularIntensity, 1.0, metallic);

  // Fitted to the integrals of the highlight, to within 0.04 up to 80° from the normal.
  float lost = NdotV * alpha * ((0.058 + 1.258 * alpha) / (NdotV * NdotV + 1.049 * alpha2) + 1.561 * alpha2);
  float away = 1.0 - NdotV, away2 = away * away;
  albedo = 1.0 / (1.0 + lost);
  grazingAlbedo = away2 * (away2 * away + 0.117 * alpha2) / (1.0 + 5.455 * alpha * (alpha + 0.174) / (NdotV + 0.076));
}

float highlightWidth() {
  return 1.414 * roughness * roughness;
}

vec2 highlightHeight(vec2 crowding) {
  return 1.0 / (1.0 + crowding);
}

void shadeLight(vec3 light, vec3 L, float gloss) {
  float NdotL = dot(N, L);
  // H = normalize(L + V). The last digit keeps its length above 0.
  float onePlusLdotV = 1.000001 + dot(L, V), inverseLength = inversesqrt(2.0 * onePlusLdotV);
  float NdotH = (NdotL + dot(N, V)) * inverseLength, VdotH = onePlusLdotV * inverseLength;
  NdotL = max(NdotL, 0.0);
  float spread = mix(1.0, alpha2, min(NdotH * NdotH, 1.0));
  float masking = NdotL * viewMasking + NdotV * sqrt(mix(NdotL * NdotL, 1.0, alpha2));
  float away = 1.0 - VdotH, away2 = away * away, fresnel = away2 * away2 * away;
  diffuseLight += light * (1.0 - mix(dielectricF0, dielectricF90, fresnel));
  specularLight += light * mix(f0, vec3(f90), fresnel) * (0.5 * gloss * alpha2 / (spread * spread * masking));
}

vec3 shadedMatte() {
  return diffuse * (1.0 - metallic) * diffuseLight;
}

// Light that bounces between the microfacets leaves too, or a rough metal would be too dark.
vec3 shadedHighlight() {
  return specularLight * (1.0 + f0 * (1.0 / albedo - 1.0));
}

// The share of even light that the highlight gives back, after any number of bounces.
vec3 reflectedShare(vec3 headOn, float grazing) {
  return mix(headOn * albedo, vec3(grazing * albedo), grazingAlbedo / albedo) / (1.0 - min(headOn, 1.0) * (1.0 - albedo));
}

vec3 shadedSurroundings() {
  vec3 scattered = uAmbient, mirrored = uAmbient;
#ifdef SKY
  scattered += skyLight(N, 1.0);
  mirrored += skyReflection(roughness);
#endif
#ifdef OCCLUSION_MAP
  // A smooth surface, seen head on, mirrors what is open above a crevice.
  mirrored *= clamp(pow(max(NdotV + occlusion, 1e-9), exp2(-1.0 - 16.0 * roughness)) - 1.0 + occlusion, 0.0, 1.0);
#endif
  vec3 matte = diffuse * (1.0 - metallic) * (1.0 - reflectedShare(vec3(dielectricF0), dielectricF90));
  return matte * scattered * occlusion + reflectedShare(f0, f90) * mirrored;
}
