// Gives the canvas the depths of a picture that was drawn elsewhere, so that markers can hide behind things.
void main() {
  gl_FragDepth = texelFetch(uDepths, ivec2(gl_FragCoord.xy), 0).r;
}
