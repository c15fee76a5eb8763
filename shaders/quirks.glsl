// Gets round the faults of drivers, which src/shader/quirks.rs names. A driver that has none never sees this file.
// QUIRK_BRANCHES_RUN_BOTH_WAYS also has a file of its own, shaders/walk_by_type.glsl.

#if defined(VERTEX_STAGE) && defined(MESH)
#undef AFTER_PROJECTION
#define AFTER_PROJECTION(fromEye) mendVertex(fromEye, gl_Position);

#ifdef QUIRK_CENTROID_IS_MISSCALED
centroid out float vCentroidScale;
#endif

// It may not name gl_Position, which is yet to be declared invariant.
void mendVertex(vec3 fromEye, inout vec4 position) {
#ifdef QUIRK_CENTROID_IS_MISSCALED
  // A 1 goes along to divide by, in a form that compilers do not fold.
  vCentroidScale = 1.0 + 1e-30 * fromEye.x;
#endif
#ifdef QUIRK_EYE_PLANE_BREAKS_TRIANGLES
  // The vertex moves out of the plane, by at most 0.3% of its distance. A sun's view has no such plane.
  float gap = 0.003 * largest(abs(fromEye)), depth = position.w;
  bool isPerspective = uClipFromOffset[3].w == 0.0;
  if (abs(depth) < gap && isPerspective) position.zw += (depth < 0.0 ? -gap : gap) - depth;
#endif
}
#endif

#if defined(FRAGMENT_STAGE) && defined(MESH) && defined(QUIRK_CENTROID_IS_MISSCALED)
centroid in float vCentroidScale;
#undef CENTROID
#define CENTROID(value) (value / vCentroidScale)
#endif

#ifdef QUIRK_LOOP_RUNS_ONCE_MORE
// Leaving at the bottom spares the extra turn. The test at the top must stay: without it, SwiftShader loses a light
// where neighbouring pixels stop at different times.
#undef END_OF_TURN
#define END_OF_TURN(isLast) if (isLast) break;
#endif

#ifdef QUIRK_BRANCHES_RUN_BOTH_WAYS
// A loop costs these drivers more than its body does.
#undef NOT_UNROLLED
#define NOT_UNROLLED(count, anyNotNegative) count
#endif

#ifdef QUIRK_POW_IS_SLOW
// sRGB's curve, fitted in the square root to within 0.005 of a step of 8 bits.
vec3 toSrgbByRoot(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  vec3 root = sqrt(linear);
  vec3 curved = (((4.351567 * root + 10.590718) * root + 1.345052) * root - 0.047145) / ((6.053634 * root + 9.186269) * root + 1.0);
  return mix(curved, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}
#define toSrgb toSrgbByRoot

// The inverse curve, fitted to within 0.004 of a step.
vec3 toLinearByPolynomial(vec3 x) {
  vec3 curved = (((((-0.0876754 * x + 0.3233994) * x - 0.5411173) * x + 0.7718551) * x + 0.4981344) * x + 0.0345003) * x + 0.0008716;
  return mix(curved, x / 12.92, lessThan(x, vec3(0.04045)));
}
#define toLinear toLinearByPolynomial
#endif
