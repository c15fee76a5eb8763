// Tests up to 32 of a brick's candidates against four cells in a row, and sets a bit for each that may reach one.

out uvec4 words;

// The middle of the first cell from the brick's corner, and the size of a cell.
vec3 firstCentre, cellSize;
// From the first cell to each of the four.
vec4 alongRow;

// Exact: from the light to the nearest point of each cell. Here and below, a little is given for rounding.
bvec4 inRange(vec3 toFirst, float range) {
  vec4 gapsAlong = max(abs(toFirst.x + alongRow) - 0.501 * cellSize.x, 0.0);
  vec2 gapsAcross = max(abs(toFirst.yz) - 0.501 * cellSize.yz, 0.0);
  return lessThanEqual(gapsAlong * gapsAlong, vec4(1.0002 * range * range - dot(gapsAcross, gapsAcross)));
}

// Against the sphere round each cell.
bvec4 inCone(vec3 toFirst, vec3 axis, float outerCutoff) {
  float cosine = outerCutoff - 1e-6, sine = sqrt(1.0 - cosine * cosine), radius = 0.502 * length(cellSize);
  vec4 x = toFirst.x + alongRow, along = x * axis.x + dot(toFirst.yz, axis.yz);
  vec4 asideX = x - along * axis.x, asideY = toFirst.y - along * axis.y, asideZ = toFirst.z - along * axis.z;
  vec4 outsideCone = sqrt(asideX * asideX + asideY * asideY + asideZ * asideZ) * cosine - along * sine;
  return lessThanEqual(max(outsideCone, -along), vec4(radius));
}

// The insert declares each field of the light at `index`, under its own name.
uvec4 reachedCells(int index, bool isSpot) {
#pragma insert light_fields
  vec3 fromCorner = position - brickCorner, toFirst = firstCentre - inRowOrder(fromCorner);
  float range = 1.0 / inverseRange;
#ifdef SIZES
  range += halfLength;
#endif
  uvec4 reached = uvec4(inRange(toFirst, range));
  if (isSpot) reached &= uvec4(inCone(toFirst, inRowOrder(normedConeDirection), outerCutoff));
  return reached;
}

// Fills this word of those that the candidates from `first` to `end` have. There may be no such word.
void mark(int word, int first, int end, bool areSpots) {
#ifndef LIGHTS_IN_BLOCK
  first += 32 * word;
  end = min(first + 32, end);
#endif
  if (word < 0 || word >= wordsFor(areSpots ? spotCount : pointCount)) end = first;
  for (int candidate = first; candidate < end; candidate++) {
    int index = listed(candidate);
#ifdef LIGHTS_IN_BLOCK
    uint bit = uint(index >> 5 == word) << (index & 31);
#else
    uint bit = 1u << (candidate - first);
#endif
    words |= reachedCells(index, areSpots) * bit;
    END_OF_TURN(candidate + 1 >= end)
  }
}

// By way of floats: no GPU divides integers in one step.
int divide(int number, int by, out int remainder) {
  int quotient = int((float(number) + 0.5) / float(by));
  remainder = number - quotient * by;
  // A large number's quotient may be one off.
  int off = int(remainder >= by) - int(remainder < 0);
  remainder -= off * by;
  return quotient + off;
}

// A brick's texels hold the first word of all its cells, then the second, and so on. Within one word they run along a
// row, then from row to row, then up from layer to layer.
void main() {
  int texel = maskIndexAt(ivec2(gl_FragCoord.xy));
  readBrick(listed(int(uPageTable) + (texel >> 4)));
  int texelInWord, texelInRow, rowInLayer;
  int word = divide(texel - firstMaskTexel, max(texelsPerWord, 1), texelInWord);
  int row = divide(texelInWord, texelsPerRow, texelInRow);
  int layer = divide(row, lastCell.z + 1, rowInLayer);
  ivec3 firstCell = ivec3(4 * texelInRow, layer, rowInLayer);
  cellSize = 1.0 / inRowOrder(cellsPerMetre);
  firstCentre = (vec3(firstCell) + 0.5) * cellSize;
  alongRow = vec4(0.0, 1.0, 2.0, 3.0) * cellSize.x;

  // The point lights have the first words, and the spots the rest, so one of these two finds nothing to do.
  words = uvec4(0u);
  int firstSpot = firstCandidate + pointCount;
  mark(word, firstCandidate, firstSpot, false);
  mark(word - wordsFor(pointCount), firstSpot, firstSpot + spotCount, true);
}
