// Serves every mesh, in the picture and in shadow maps.

// From the eye. Centroid, so that an edge pixel stays on its triangle and in its cells. llvmpipe scales such
// varyings wrongly, so a 1 goes along to divide by, in a form that compilers do not fold.
centroid out vec4 vOffset;
#ifdef LIT
out vec3 vNormal;
#endif
#ifdef MAPS
out vec4 vUvs;
#endif
#ifdef NORMAL_MAP
// The offset again, at the pixel's middle: a centroid varying has no true derivatives.
out vec3 vSmoothOffset;
#endif
#ifdef VERTEX_COLORS
centroid out vec4 vColor;
#endif
#ifdef CELLS
centroid out vec3 vInBricks;
flat out vec4 vGrid;
#endif

void main() {
  vec3 turned = aPosition * mat3(aRow0.xyz, aRow1.xyz, aRow2.xyz);
  vec3 origin = vec3(aRow0.w, aRow1.w, aRow2.w);
  vOffset = vec4(turned + (origin - uEye.xyz), 1.0 + 1e-30 * aPosition.x);
  gl_Position = uClipFromOffset * vOffset;
  // SwiftShader interpolates from projected vertices, and so fails for one in the eye's plane.
  float gap = uDriver.x * largest(abs(vOffset.xyz)), depth = gl_Position.w;
  // A sun's view has no such plane.
  if (abs(depth) < gap && uClipFromOffset[3].w == 0.0) gl_Position.zw += (depth < 0.0 ? -gap : gap) - depth;
#ifdef LIT
  // Cofactors: the inverse transpose without its division, so an object squashed flat stays finite.
  mat3 cofactors = mat3(cross(aRow1.xyz, aRow2.xyz), cross(aRow2.xyz, aRow0.xyz), cross(aRow0.xyz, aRow1.xyz));
  vNormal = unit(aNormal * cofactors) * (dot(aRow0.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
#endif
#ifdef MAPS
  vUvs = vec4(aUv, aUv1);
#endif
#ifdef NORMAL_MAP
  vSmoothOffset = vOffset.xyz;
#endif
#ifdef VERTEX_COLORS
  vColor = aColor;
#endif
#ifdef CELLS
  int grid = 3 * int(aGrid);
  vInBricks = (turned + (origin - uGrids[grid].xyz)) * uGrids[grid + 1].xyz;
  vGrid = uGrids[grid + 2];
#endif
}
