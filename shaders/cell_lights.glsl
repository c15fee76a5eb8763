// Walks only the lights of the cell that holds this point. A grid is made of bricks, and a brick of cells.

uniform highp usampler2D uCells, uLists;
centroid in vec3 vInBricks;
flat in vec4 vGrid;

ivec2 texelAt(int index) {
  return ivec2(index & (CELL_ROW - 1), index >> CELL_ROW_BITS);
}

int listed(int entry) {
  return int(texelFetch(uLists, texelAt(entry), 0).x);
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
  int entry = cell.x;
  WALK(entry, cell.y, addLight(listed(entry), LIGHT_POINT))
  // The suns, which are listed first, share the spots' loop: a rasterizer may run even an empty loop once.
  int step = 0, suns = uCounts.y;
  WALK(step, suns + cell.z - cell.y,
    addLight(listed(step < suns ? step : step - suns + cell.y), step < suns ? LIGHT_DIRECTIONAL : LIGHT_SPOT))
}
