// What the CPU has worked out of the clusters. src/lighting/clusters/mod.rs is the writer.

uniform highp usampler2D uBricks, uLists;

// The brick at hand. Along X and Z, its cells are counted as `inRowOrder` turns them.
vec3 brickCorner, cellsPerMetre;
ivec3 lastCell;
bool rowsRunAlongZ;
int firstCandidate, pointCount, spotCount, firstMaskTexel, texelsPerWord, texelsPerRow;

ivec2 texelAt(int index) {
  return ivec2(index & (ROW - 1), index >> ROW_BITS);
}

int listed(int entry) {
  return int(texelFetch(uLists, texelAt(entry), 0).x);
}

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

// Mask texels are numbered in pages of 4 by 4, which fill the texture from left to right and then upwards.
ivec2 maskTexelAt(int index) {
  int page = index >> 4;
  return ivec2((page << 2 & (ROW - 1)) + (index & 3), (page >> (ROW_BITS - 2) << 2) + (index >> 2 & 3));
}

int maskIndexAt(ivec2 texel) {
  int page = (texel.y >> 2 << (ROW_BITS - 2)) + (texel.x >> 2);
  return (page << 4) + ((texel.y & 3) << 2) + (texel.x & 3);
}
