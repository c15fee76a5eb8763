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
  vec3 at = floor(clamp(vInBricks / vOffset.w, vec3(0.0), vGrid.xyz - 0.5));
  int brick = int(vGrid.w + 2.0 * (at.x + vGrid.x * (at.z + vGrid.z * at.y)));
  uvec4 corner = texelFetch(uCells, texelAt(brick), 0), scale = texelFetch(uCells, texelAt(brick + 1), 0);
  vec3 size = vec3(ivec3(scale.www >> uvec3(0, 10, 20)) & 1023);
  at = floor(clamp((P - uintBitsToFloat(corner.xyz)) * uintBitsToFloat(scale.xyz), vec3(0.0), size - 0.5));
  // Rows run along the longer of X and Z.
  float inLayer = size.z > size.x ? at.z + size.z * at.x : at.x + size.x * at.z;
  return ivec3(texelFetch(uCells, texelAt(int(corner.w) + int(inLayer + size.x * size.z * at.y)), 0));
}

void addLights() {
  ivec3 cell = findCell();
  // A rasterizer may run even an empty loop once. So suns, which are listed first, share the spots' loop, and
  // where there are neither, it takes a point light.
  int suns = uCounts.y, split = max(min(cell.y, suns + cell.z - 1), cell.x);
  // llvmpipe allows a shader 65,535 turns of all its loops, so a long list goes to the one that takes fewest.
  split = min(split, cell.x + 256);
  int entry = cell.x, step = 0;
  while (entry < split) {
    ivec4 four = listedAround(entry);
    int stop = min(entry + 4, split);
    WALK(entry, stop, addLight(four.x, LIGHT_POINT); four = four.yzwx)
    if (entry >= split) break;
  }
  WALK(step, suns + cell.z - split,
    entry = split + step - suns;
    addLight(listed(step < suns ? step : entry), step < suns ? LIGHT_DIRECTIONAL : entry < cell.y ? LIGHT_POINT : LIGHT_SPOT))
}
