// Finds the cell that holds a point, and reads its bits, which lie in the same texture as the bricks.

// The cell's next mask texel, and which of the texel's four words is the cell's.
int maskTexel, maskLane;

void findCell(vec3 inBricks, vec3 brickCounts, float firstBrick, vec3 point) {
  vec3 brick = floor(clamp(inBricks, vec3(0.0), brickCounts - 0.5));
  readBrick(int(firstBrick + brick.x + brickCounts.x * (brick.z + brickCounts.z * brick.y)));
  vec3 inCells = (point - brickCorner) * cellsPerMetre;
  ivec3 cell = ivec3(clamp(inRowOrder(inCells), vec3(0.0), vec3(lastCell)));
  maskTexel = firstMaskTexel + (cell.x >> 2) + texelsPerRow * (cell.z + (lastCell.z + 1) * cell.y);
  maskLane = cell.x & 3;
}

// The cell's bits for the next 32 candidates.
int nextWord() {
  ivec4 four = ivec4(texelFetch(uBricks, maskTexelAt(maskTexel), 0));
  maskTexel += texelsPerWord;
  ivec2 two = maskLane < 2 ? four.xy : four.zw;
  return (maskLane & 1) == 0 ? two.x : two.y;
}

// GLSL ES 3.00 has no findLSB. A power of two, as a float, has the answer in its exponent.
int numberOfBit(int bit) {
  return (floatBitsToInt(float(bit)) >> 23 & 255) - 127;
}
