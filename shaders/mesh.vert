// Serves every mesh, in the picture and in shadow maps.

#define aTint aTint_aGrid.xyz
#define aGrid aTint_aGrid.w

// The depth pre-pass is another program, and must come to the very same depths.
invariant gl_Position;

centroid out vec3 vFromEye;
#ifdef LIT
out vec3 vNormal;
#endif
#ifdef UVS
out vec4 vUvs;
#endif
#ifdef TANGENTS
out vec4 vTangent;
#endif
#ifdef DERIVED_TANGENTS
// `vFromEye` again, at the pixel's middle: a centroid varying has no true derivatives.
out vec3 vSmoothFromEye;
#endif
#ifdef VERTEX_COLORS
centroid out vec4 vColor;
#endif
flat out vec3 vTint;
#ifdef CELLS
centroid out vec3 vInBricks;
flat out vec3 vBrickCounts;
flat out float vFirstBrick;
#endif

void main() {
  vec3 turned = aPosition * mat3(aRow0.xyz, aRow1.xyz, aRow2.xyz);
  vec3 origin = vec3(aRow0.w, aRow1.w, aRow2.w);
  vFromEye = turned + (origin - uEye);
  gl_Position = uClipFromOffset * vec4(vFromEye, 1.0);
  AFTER_PROJECTION(vFromEye)
#ifdef LIT
  // Cofactors: the inverse transpose without its division, so an object squashed flat stays finite.
  mat3 cofactors = mat3(cross(aRow1.xyz, aRow2.xyz), cross(aRow2.xyz, aRow0.xyz), cross(aRow0.xyz, aRow1.xyz));
  float handedness = dot(aRow0.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
  vNormal = unit(aNormal * cofactors) * handedness;
#endif
#ifdef UVS
  vUvs = vec4(aUv, aUv1);
#endif
#ifdef TANGENTS
  vTangent = vec4(unit(aTangent.xyz * mat3(aRow0.xyz, aRow1.xyz, aRow2.xyz)), aTangent.w * handedness);
#endif
#ifdef DERIVED_TANGENTS
  vSmoothFromEye = vFromEye;
#endif
#ifdef VERTEX_COLORS
  vColor = aColor;
#endif
  vTint = aTint;
#ifdef CELLS
  int grid = int(aGrid);
  vInBricks = (turned + (origin - uGridCorners[grid].xyz)) * uBricksPerMetre[grid].xyz;
  vBrickCounts = uGridSizes[grid].xyz;
  vFirstBrick = uGridSizes[grid].w;
#endif
}
