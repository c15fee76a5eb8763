// The lights that are marked in the cell that holds this point. They come in words of 32 bits: first the directional
// lights, which reach every cell, then the cell's point lights, and then its spots.

centroid in vec3 vInBricks;
flat in vec3 vBrickCounts;
flat in float vFirstBrick;

// For each of the three types: the light that its first bit stands for, and its number of words.
ivec3 firstLights, wordCounts;

void openCell() {
  findCell(CENTROID(vInBricks), vBrickCounts, vFirstBrick, P);
  wordCounts = ivec3(wordsFor(uSunCount), wordsFor(pointCount), wordsFor(spotCount));
#ifdef LIGHTS_IN_BLOCK
  // There is a bit for every light in the block.
  firstLights = ivec3(0);
#else
  // There is a bit for each candidate, and the candidates were gathered side by side.
  firstLights = uFirstGathered + ivec3(0, firstCandidate, firstCandidate + pointCount);
#endif
}

// The bits of the directional lights.
int sunWord(int word) {
#ifdef LIGHTS_IN_BLOCK
  return word == 0 ? uSunBits.x : uSunBits.y;
#else
  return int(~0u >> (32 - clamp(uSunCount - 32 * word, 1, 32)));
#endif
}

// Clears the lowest of `bits`, and gives its number.
int takeBit(inout int bits) {
  int lowest = bits & -bits;
  bits ^= lowest;
  return numberOfBit(lowest);
}
