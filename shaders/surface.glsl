// The point being shaded. Plain variables, because some drivers hold structs at low precision.

#ifdef LIT
in vec3 vNormal;
#endif
#ifdef VERTEX_COLORS
centroid in vec4 vColor;
#endif
#ifdef TINTS
flat in vec3 vTint;
#endif

vec3 fromEye;
vec3 P; // Where it is, in world space.
vec3 N; // Its normal.
vec3 V; // The way to the eye.
vec3 meshNormal; // N before any normal map.
vec3 diffuse, specular, emissive;
float shininess, opacity;

#ifdef UVS
in vec4 vUvs;
vec2 uv, uv1; // The mesh's two sets.

vec2 uvOfMap(int map) {
  return vec2(dot(uMapU[map], vUvs), dot(uMapV[map], vUvs)) + uMapOffset[map].xy;
}
#endif

#ifdef NORMAL_MAP
in vec3 vSmoothFromEye;

// The tangents come from how the UVs change across the screen, so meshes need none.
vec3 mappedNormal(vec3 texel, vec2 mapUv) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 normal = meshNormal * side;
  vec2 uvX = dFdx(mapUv), uvY = dFdy(mapUv);
  vec3 x = dFdx(vSmoothFromEye), y = dFdy(vSmoothFromEye);
  float mirror = sign(uvX.x * uvY.y - uvX.y * uvY.x);
  vec3 right = (x * uvY.y - y * uvX.y) * mirror, up = (x * uvY.x - y * uvX.x) * mirror;
  right = unit(right - normal * dot(normal, right));
  up = cross(normal, right) * sign(dot(cross(normal, right), up));
  vec3 bump = texel * 2.0 - 1.0;
  return unit((right * bump.x + up * bump.y) * uNormalScale + normal * bump.z) * side;
}
#endif

void readSurface() {
  fromEye = CENTROID(vFromEye);
  P = uEye + fromEye;
  V = -unit(fromEye);
  N = V;
  diffuse = uDiffuse;
  opacity = uOpacity;
  specular = uSpecular;
  shininess = uShininess;
  emissive = uEmissive;
#ifdef LIT
  N = meshNormal = unit(vNormal) * (gl_FrontFacing ? 1.0 : -1.0);
#endif
#ifdef VERTEX_COLORS
  vec4 vertexColor = CENTROID(vColor);
  diffuse *= vertexColor.rgb;
  opacity *= vertexColor.a;
#endif
#ifdef TINTS
  diffuse *= vTint;
  emissive *= vTint;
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
