// Walks only the lights that are marked in the cell that holds this point. In the block, a bit's number is its
// light's. Gathered lights lie in the order of the candidates.

centroid in vec3 vInBricks;
flat in vec3 vBrickCounts;
flat in float vFirstBrick;

// Walks the set bits of the candidates from `first` to `end`, a word at a time. Most bricks need only one.
void addMarkedLights(int first, int end, int type) {
  int firstOfWord = first;
  do {
    int bits = first < end ? nextWord() : 0;
    while (bits != 0) {
      int lowest = bits & -bits;
      bits ^= lowest;
#ifdef LIGHTS_IN_BLOCK
      addLight(numberOfBit(lowest), type);
#else
      addLight(firstOfWord + numberOfBit(lowest), type);
#endif
      END_OF_TURN(bits == 0)
    }
    firstOfWord += 32;
  } while (firstOfWord < end);
}

void addLights() {
#ifdef SUNS
  // They reach everywhere, and are listed before any brick's candidates.
  for (int sun = 0; sun < uSunCount; sun++) {
#ifdef LIGHTS_IN_BLOCK
    addLight(listed(sun), LIGHT_DIRECTIONAL);
#else
    addLight(sun, LIGHT_DIRECTIONAL);
#endif
    END_OF_TURN(sun + 1 >= uSunCount)
  }
#endif
  findCell(CENTROID(vInBricks), vBrickCounts, vFirstBrick, P);
  int firstSpot = firstCandidate + pointCount;
  addMarkedLights(firstCandidate, firstSpot, LIGHT_POINT);
  addMarkedLights(firstSpot, firstSpot + spotCount, LIGHT_SPOT);
}
