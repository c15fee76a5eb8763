// What a three.js material needs to walk its cell's lights. src/js/three.rs writes the rows.

// World from view, by rows; the grid's corner, bricks per metre, and size; the first gathered light, and how many
// lights have no end.
uniform vec4 uRows[7];

void findCellInView(vec3 inView) {
  vec3 point = vec4(inView, 1.0) * mat3x4(uRows[0], uRows[1], uRows[2]);
  findCell((point - uRows[3].xyz) * uRows[4].xyz, uRows[5].xyz, uRows[5].w, point);
}

// The first texel of the light that the lowest of `bits` stands for, which is then cleared.
ivec2 takeLight(int firstOfWord, inout int bits) {
  int lowest = bits & -bits;
  bits ^= lowest;
  return texelAt((int(uRows[6].x) + firstOfWord + numberOfBit(lowest)) << 2);
}

vec4 lightTexel(ivec2 first, int part) {
  return uintBitsToFloat(texelFetch(uBricks, first + ivec2(part, 0), 0));
}

#ifdef TOON
// A toon material smooths its step by a derivative, which means nothing where neighbouring pixels walk different
// lights. So it is worked out from the surface's own derivatives, taken before the walk.
mat3 toonNormals, toonPositions;
float toonWidth = -1.0;

// This pixel's value, and those of the two that its derivatives are taken with.
mat3 withNeighbours(vec3 value) {
  vec2 towards = 1.0 - 2.0 * mod(floor(gl_FragCoord.xy), 2.0);
  return mat3(value, value + towards.x * dFdx(value), value + towards.y * dFdy(value));
}

void aimToonAt(vec3 light) {
  vec3 facing;
  for (int pixel = 0; pixel < 3; pixel++) facing[pixel] = dot(toonNormals[pixel], normalize(light - toonPositions[pixel]));
  toonWidth = 0.5 * (abs(facing.y - facing.x) + abs(facing.z - facing.x));
}

vec2 toonFwidth(vec2 coord) {
  vec2 measured = fwidth(coord);
  return toonWidth < 0.0 ? measured : vec2(toonWidth, 0.0);
}
#endif
