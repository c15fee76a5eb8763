// Lays two layers of a small picture in the light texture, so that a surface needs no texture unit to read them.
// shaders/soft_layer.glsl is the reader.

out uvec4 words;

uvec2 packedTexel(ivec2 at, int layer) {
  vec4 color = texelFetch(uSource, ivec3(at, layer), 0);
  return uvec2(packHalf2x16(color.rg), packHalf2x16(color.ba));
}

void main() {
  ivec2 size = textureSize(uSource, 0).xy;
  int index = min((int(gl_FragCoord.y) - uFirstRow) * ROW + int(gl_FragCoord.x), size.x * size.y - 1);
  int row = int((float(index) + 0.5) / float(size.x));
  ivec2 at = ivec2(index - row * size.x, row);
  words = uvec4(packedTexel(at, uFirstLayer), packedTexel(at, uSecondLayer));
}
