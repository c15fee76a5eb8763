// The point being shaded. Plain variables, because some drivers hold structs at low precision.

centroid in vec4 vOffset;
#ifdef LIT
in vec3 vNormal;
#endif
#ifdef VERTEX_COLORS
centroid in vec4 vColor;
#endif

vec3 fromEye;
vec3 P; // Where it is, in world space.
vec3 N; // Its normal.
vec3 V; // The way to the eye.
vec3 meshNormal; // N before any normal map.
vec3 diffuse, specular, emissive;
float shininess, opacity;

#ifdef MAPS
in vec4 vUvs;

vec2 uvOf(int map) {
  vec4 u = uMapRows[2 * map], v = uMapRows[2 * map + 1];
  vec3 uv = vec3(u.w == 0.0 ? vUvs.xy : vUvs.zw, 1.0);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
#endif

#ifdef NORMAL_MAP
in vec3 vSmoothOffset;

// The tangents come from how the UVs change across the screen, so meshes need none.
vec3 bumped(vec3 normal) {
  vec2 uv = uvOf(NORMAL_MAP), uvX = dFdx(uv), uvY = dFdy(uv);
  vec3 x = dFdx(vSmoothOffset), y = dFdy(vSmoothOffset);
  float mirror = sign(uvX.x * uvY.y - uvX.y * uvY.x);
  vec3 right = (x * uvY.y - y * uvX.y) * mirror, up = (x * uvY.x - y * uvX.x) * mirror;
  right = unit(right - normal * dot(normal, right));
  up = cross(normal, right) * sign(dot(cross(normal, right), up));
  vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
  return unit((right * bump.x + up * bump.y) * uEmissive.w + normal * bump.z);
}
#endif

// Maps are sampled here, before any loop: gradients inside one make D3D unroll it.
void readSurface() {
  fromEye = vOffset.xyz / vOffset.w;
  P = uEye.xyz + fromEye;
  V = -unit(fromEye);
  N = V;
  vec4 base = uDiffuse;
  specular = uSpecular.rgb;
  shininess = uSpecular.w;
  emissive = uEmissive.rgb;
#ifdef VERTEX_COLORS
  base *= vColor / vOffset.w;
#endif
#ifdef DIFFUSE_MAP
  base *= texture(diffuseMap, uvOf(DIFFUSE_MAP));
#endif
#ifdef SPECULAR_MAP
  specular *= texture(specularMap, uvOf(SPECULAR_MAP)).rgb;
#endif
#ifdef EMISSIVE_MAP
  emissive *= texture(emissiveMap, uvOf(EMISSIVE_MAP)).rgb;
#endif
  diffuse = base.rgb;
  opacity = base.a;
#ifdef LIT
  float side = gl_FrontFacing ? 1.0 : -1.0;
  N = meshNormal = unit(vNormal) * side;
#ifdef NORMAL_MAP
  N = bumped(N * side) * side;
#endif
#endif
}
