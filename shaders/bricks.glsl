// What the CPU has worked out of the clusters. src/lighting/clusters/mod.rs is the writer.

// The brick at hand. Along X and Z, its cells are counted as `inRowOrder` turns them.
vec3 brickCorner, cellsPerMetre;
ivec3 lastCell;
bool rowsRunAlongZ;
int firstCandidate, pointCount, spotCount, firstMaskTexel, texelsPerWord, texelsPerRow;

// Four cells in a row share a mask texel, so rows run along the longer of X and Z, which is then called X.
#define inRowOrder(vector) (rowsRunAlongZ ? (vector).zyx : (vector))

void readBrick(int brick) {
  uvec4 place = texelFetch(uBricks, texelAt(3 * brick), 0), cells = texelFetch(uBricks, texelAt(3 * brick + 1), 0);
  ivec4 lights = ivec4(texelFetch(uBricks, texelAt(3 * brick + 2), 0));
  brickCorner = uintBitsToFloat(place.xyz);
  firstMaskTexel = int(place.w);
  cellsPerMetre = uintBitsToFloat(cells.xyz);
  lastCell = ivec3(cells.www >> uvec3(0, 10, 20)) & 1023;
  rowsRunAlongZ = lastCell.z > lastCell.x;
  lastCell = inRowOrder(lastCell);
  texelsPerRow = (lastCell.x >> 2) + 1;
  firstCandidate = lights.x;
  pointCount = lights.y;
  spotCount = lights.z;
  texelsPerWord = lights.w;
}

// The words of mask for this many candidates of one type. With the lights in the block, a bit's number is its light's.
int wordsFor(int candidates) {
#ifdef LIGHTS_IN_BLOCK
  return min(candidates, 1) * ((uLightCount + 31) >> 5);
#else
  return (candidates + 31) >> 5;
#endif
}

// Mask texels are numbered in pages of 4 by 4, which fill the texture from left to right and then upwards.
ivec2 maskTexelAt(int index) {
  int page = index >> 4;
  return ivec2((page << 2 & (ROW - 1)) + (index & 3), (page >> (ROW_BITS - 2) << 2) + (index >> 2 & 3));
}

int maskIndexAt(ivec2 texel) {
  int page = (texel.y >> 2 << (ROW_BITS - 2)) + (texel.x >> 2);
  return (page << 4) + ((texel.y & 3) << 2) + (texel.x & 3);
}
