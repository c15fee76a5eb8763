// The point being shaded. Plain variables, because some drivers hold structs at low precision.

#ifdef LIT
in vec3 vNormal;
#endif
#ifdef VERTEX_COLORS
centroid in vec4 vColor;
#endif
flat in vec3 vTint;

vec3 fromEye;
vec3 P; // Where it is, in world space.
vec3 N; // Its normal.
vec3 V; // The way to the eye.
vec3 meshNormal; // N before any normal map.
vec3 diffuse, specular, emissive;
float shininess, opacity, occlusion, metallic, roughness, specularIntensity;
float normalSpread; // How far the mesh's normal turns within this pixel. It blurs a highlight as roughness does.

#ifdef UVS
in vec4 vUvs;
vec2 uv, uv1; // The mesh's two sets.

vec2 uvOfMap(int map) {
  return vec2(dot(uMapU[map], vUvs), dot(uMapV[map], vUvs)) + uMapOffset[map].xy;
}
#endif

#ifdef DISCARDS
// Mipmaps average a far fence's bars with its gaps, and the cutoff would take them all. So a cut goes by one texel of
// the full image, from anywhere in the pixel: the same share of the pixels stays, however far away.
float mapAlpha(highp sampler2D map, vec2 mapUv, float averaged) {
  mat2 uvFromPixel = mat2(dFdx(mapUv), dFdy(mapUv));
  vec2 texels = (abs(uvFromPixel[0]) + abs(uvFromPixel[1])) * vec2(textureSize(map, 0));
  vec2 aside = (pixelNoise(gl_FragCoord.xy) - 0.5) * clamp(0.5 * max(texels.x, texels.y) - 1.0, 0.0, 1.0);
  float sharp = textureLod(map, mapUv + uvFromPixel * aside, 0.0).a;
#ifdef PICTURE
  if (uLeastAlpha == 0.0) return averaged;
#endif
  return sharp;
}
#else
#define mapAlpha(map, mapUv, averaged) averaged
#endif

#ifdef TANGENTS
in vec4 vTangent;
#endif
#ifdef DERIVED_TANGENTS
in vec3 vSmoothFromEye;
#endif

#ifdef NORMAL_MAP
vec3 mappedNormal(vec3 texel, vec2 mapUv) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 normal = meshNormal * side;
#ifdef TANGENTS
  vec3 right = unit(vTangent.xyz), up = cross(normal, right) * vTangent.w;
#else
  // The tangents come from how the UVs change across the screen.
  vec2 uvX = dFdx(mapUv), uvY = dFdy(mapUv);
  vec3 x = dFdx(vSmoothFromEye), y = dFdy(vSmoothFromEye);
  float mirror = sign(uvX.x * uvY.y - uvX.y * uvY.x);
  vec3 right = (x * uvY.y - y * uvX.y) * mirror, up = (x * uvY.x - y * uvX.x) * mirror;
  right = unit(right - normal * dot(normal, right));
  up = cross(normal, right) * sign(dot(cross(normal, right), up));
#endif
  vec3 bump = texel * 2.0 - 1.0;
  return unit((right * bump.x + up * bump.y) * uNormalScale + normal * bump.z) * side;
}
#endif

void readSurface() {
  fromEye = CENTROID(vFromEye);
  P = uEye + fromEye;
  V = -unit(fromEye);
  N = V;
  diffuse = uDiffuse * vTint;
  opacity = uOpacity;
  specular = uSpecular;
  shininess = uShininess;
  emissive = uEmissive * vTint;
  occlusion = 1.0;
  metallic = uMetallic;
  roughness = uRoughness;
  specularIntensity = uSpecularIntensity;
#ifdef LIT
  N = meshNormal = unit(vNormal) * (gl_FrontFacing ? 1.0 : -1.0);
#endif
#ifdef METALLIC_ROUGHNESS
  specular = uSpecularColor;
  normalSpread = largest(max(abs(dFdx(N)), abs(dFdy(N))));
#endif
#ifdef VERTEX_COLORS
  vec4 vertexColor = CENTROID(vColor);
  diffuse *= vertexColor.rgb;
  opacity *= vertexColor.a;
#endif
#ifdef UVS
  uv = vUvs.xy;
  uv1 = vUvs.zw;
  // Sampled before the light loop: gradients inside it make D3D unroll. Each map's line is in `Material::MAPS`.
  vec2 mapUv;
  vec4 texel;
#pragma insert maps
#endif
}
