// The mean of 2 by 2 pixels, by one tap on their common corner. Each counts the same wherever it lies, so the glow of
// a thin thing stays steady as it moves.

out vec4 pixel;

void main() {
  pixel = textureLod(uSource, gl_FragCoord.xy * uSourceFromPixel, 0.0);
}
