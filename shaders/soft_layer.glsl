// Reads a small picture that shaders/pack_layer.frag has laid in the light texture, row after row. A texel holds two
// colours of half floats. A texture of integers has no filter, so the four texels round the pixel are mixed here.
void readSoftLayer(int firstTexel, out vec4 first, out vec4 second) {
  vec2 size = vec2(uSoftWidth, uSoftHeight), at = clamp(gl_FragCoord.xy * uPixelSize * size - 0.5, vec2(0.0), size - 1.0);
  first = second = vec4(0.0);
  int corners = NOT_UNROLLED(4, firstTexel);
  for (int corner = 0; corner < corners; corner++) {
    vec2 side = vec2(corner & 1, corner >> 1), texel = mix(floor(at), ceil(at), side), weights = 1.0 - abs(fract(at) - side);
    uvec4 words = texelFetch(uLightTexels, texelAt(firstTexel + int(texel.y * size.x + texel.x)), 0);
    first += weights.x * weights.y * vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
    second += weights.x * weights.y * vec4(unpackHalf2x16(words.z), unpackHalf2x16(words.w));
    END_OF_TURN(corner + 1 >= corners)
  }
}
