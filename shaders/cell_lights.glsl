// Walks only the lights of the cell that holds this point. A grid is made of bricks, and a brick of cells.

uniform highp usampler2D uCells, uLists;
centroid in vec3 vInBricks;
flat in vec4 vGrid;

ivec2 texelAt(int index) {
  return ivec2(index & (CELL_ROW - 1), index >> CELL_ROW_BITS);
}

// A texel holds four entries, and each cell's list starts on a new one.
ivec4 listedAround(int entry) {
  return ivec4(texelFetch(uLists, texelAt(entry >> 2), 0));
}

int listed(int entry) {
  ivec4 four = listedAround(entry);
  ivec2 two = (entry & 2) == 0 ? four.xy : four.zw;
  return (entry & 1) == 0 ? two.x : two.y;
}

// Where the cell's point lights start, where its spots start, and where they end.
ivec3 findCell() {
  vec3 at = floor(clamp(CENTROID(vInBricks), vec3(0.0), vGrid.xyz - 0.5));
  int brick = int(vGrid.w + 2.0 * (at.x + vGrid.x * (at.z + vGrid.z * at.y)));
  uvec4 corner = texelFetch(uCells, texelAt(brick), 0), scale = texelFetch(uCells, texelAt(brick + 1), 0);
  vec3 size = vec3(ivec3(scale.www >> uvec3(0, 10, 20)) & 1023);
  at = floor(clamp((P - uintBitsToFloat(corner.xyz)) * uintBitsToFloat(scale.xyz), vec3(0.0), size - 0.5));
  // Rows run along the longer of X and Z.
  float inLayer = size.z > size.x ? at.z + size.z * at.x : at.x + size.x * at.z;
  return ivec3(texelFetch(uCells, texelAt(int(corner.w) + int(inLayer + size.x * size.z * at.y)), 0));
}

#ifndef QUIRK_HAS_OWN_LOOPS
void addLights() {
  ivec3 cell = findCell();
  int firstPoint = cell.x, firstSpot = cell.y, end = cell.z;
  // The suns reach everywhere, and are listed before any cell's lights.
  for (int sun = 0; sun < uSunCount; sun++) addLight(listed(sun), LIGHT_DIRECTIONAL);
  for (int point = firstPoint; point < firstSpot; point++) addLight(listed(point), LIGHT_POINT);
  for (int spot = firstSpot; spot < end; spot++) addLight(listed(spot), LIGHT_SPOT);
}
#endif
