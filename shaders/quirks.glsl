// Gets round the faults of drivers, which src/shader/quirks.rs names. A driver that has none never sees this file.

#ifdef VERTEX_STAGE
#undef AFTER_PROJECTION
#define AFTER_PROJECTION(fromEye) mendVertex(fromEye);

#ifdef QUIRK_CENTROID_IS_MISSCALED
centroid out float vCentroidScale;
#endif

void mendVertex(vec3 fromEye) {
#ifdef QUIRK_CENTROID_IS_MISSCALED
  // A 1 goes along to divide by, in a form that compilers do not fold.
  vCentroidScale = 1.0 + 1e-30 * fromEye.x;
#endif
#ifdef QUIRK_EYE_PLANE_BREAKS_TRIANGLES
  // The vertex moves out of the plane, by at most 0.3% of its distance. A sun's view has no such plane.
  float gap = 0.003 * largest(abs(fromEye)), depth = gl_Position.w;
  bool isPerspective = uClipFromOffset[3].w == 0.0;
  if (abs(depth) < gap && isPerspective) gl_Position.zw += (depth < 0.0 ? -gap : gap) - depth;
#endif
}
#endif

#if defined(FRAGMENT_STAGE) && defined(QUIRK_CENTROID_IS_MISSCALED)
centroid in float vCentroidScale;
#undef CENTROID
#define CENTROID(value) (value / vCentroidScale)
#endif

#ifdef QUIRK_LOOP_RUNS_ONCE_MORE
// Leaving at the bottom spares the extra turn. The test at the top must stay: without it, SwiftShader loses a light
// where neighbouring pixels stop at different times.
#undef END_OF_TURN
#define END_OF_TURN(isLast) if (isLast) break;

#if defined(FRAGMENT_STAGE) && defined(CELLS)
#define QUIRK_HAS_OWN_LOOPS
void addLight(int index, int knownType);
ivec3 findCell();
ivec4 listedAround(int entry);
int listed(int entry);

// An empty loop costs as much as a light, so suns share the spots' loop, which takes a point light if it has neither.
void addLights() {
  ivec3 cell = findCell();
  int firstPoint = cell.x, firstSpot = cell.y, end = cell.z;
  int firstShared = max(min(firstSpot, uSunCount + end - 1), firstPoint);
  // Turns are rationed, so a long list goes to the loop that takes fewest.
  firstShared = min(firstShared, firstPoint + 256);
  for (int first = firstPoint; first < firstShared; first += 4) {
    ivec4 four = listedAround(first);
    int count = min(4, firstShared - first);
    for (int lane = 0; lane < count; lane++) {
      addLight(four.x, LIGHT_POINT);
      four = four.yzwx;
      END_OF_TURN(lane + 1 >= count)
    }
    END_OF_TURN(first + 4 >= firstShared)
  }
  int turns = uSunCount + end - firstShared;
  for (int turn = 0; turn < turns; turn++) {
    int entry = turn < uSunCount ? turn : firstShared + turn - uSunCount;
    addLight(listed(entry), turn < uSunCount ? LIGHT_DIRECTIONAL : entry < firstSpot ? LIGHT_POINT : LIGHT_SPOT);
    END_OF_TURN(turn + 1 >= turns)
  }
}
#endif
#endif
