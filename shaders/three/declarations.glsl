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
// lights. So it is worked out from the neighbours' surfaces, which are read before the walk.
mat4x3 toonNormals, toonPositions;
float toonWidth = -1.0;

// The value at the two pixels that the driver takes dFdx between, and at the two for dFdy. Zeroing one leaves the other.
mat4x3 atNeighbours(vec3 value) {
  vec2 odd = mod(floor(gl_FragCoord.xy), 2.0), even = 1.0 - odd;
  vec2 towardsOdd = vec2(dFdx(odd.x), dFdy(odd.y));
  return mat4x3(
    dFdx(value * odd.x) * towardsOdd.x, dFdx(value * even.x) * -towardsOdd.x,
    dFdy(value * odd.y) * towardsOdd.y, dFdy(value * even.y) * -towardsOdd.y
  );
}

void aimToonAt(vec3 light) {
  vec4 facing;
  for (int pixel = 0; pixel < 4; pixel++) facing[pixel] = dot(toonNormals[pixel], normalize(light - toonPositions[pixel]));
  toonWidth = 0.5 * (abs(facing.y - facing.x) + abs(facing.w - facing.z));
}

vec2 toonFwidth(vec2 coord) {
  vec2 measured = fwidth(coord);
  return toonWidth < 0.0 ? measured : vec2(toonWidth, 0.0);
}
#endif
