// Walks only the lights that are marked in the cell that holds this point. In the block, a bit's number is its
// light's. Gathered lights lie in the order of the candidates.

uniform highp usampler2D uMasks;
centroid in vec3 vInBricks;
flat in vec3 vBrickCounts;
flat in float vFirstBrick;

// The cell's next mask texel, and which of the texel's four words is the cell's.
int maskTexel, maskLane;

void findCell() {
  vec3 brick = floor(clamp(CENTROID(vInBricks), vec3(0.0), vBrickCounts - 0.5));
  readBrick(int(vFirstBrick + brick.x + vBrickCounts.x * (brick.z + vBrickCounts.z * brick.y)));
  vec3 inCells = (P - brickCorner) * cellsPerMetre;
  ivec3 cell = ivec3(clamp(inRowOrder(inCells), vec3(0.0), vec3(lastCell)));
  maskTexel = firstMaskTexel + (cell.x >> 2) + texelsPerRow * (cell.z + (lastCell.z + 1) * cell.y);
  maskLane = cell.x & 3;
}

// The cell's bits for the next 32 candidates.
int nextWord() {
  ivec4 four = ivec4(texelFetch(uMasks, maskTexelAt(maskTexel), 0));
  maskTexel += texelsPerWord;
  ivec2 two = maskLane < 2 ? four.xy : four.zw;
  return (maskLane & 1) == 0 ? two.x : two.y;
}

// GLSL ES 3.00 has no findLSB. A power of two, as a float, has the answer in its exponent.
int numberOfBit(int bit) {
  return (floatBitsToInt(float(bit)) >> 23 & 255) - 127;
}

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
  findCell();
  int firstSpot = firstCandidate + pointCount;
  addMarkedLights(firstCandidate, firstSpot, LIGHT_POINT);
  addMarkedLights(firstSpot, firstSpot + spotCount, LIGHT_SPOT);
}
