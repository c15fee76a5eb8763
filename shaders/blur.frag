// One step down or up the bloom's pyramid. The taps lie on a ring: a square of them shows round a very bright lamp.

out vec4 pixel;

#define TAPS 8

void main() {
  vec2 centre = gl_FragCoord.xy * uSourceFromPixel, radius = 1.2 / vec2(textureSize(uSource, 0));
  pixel = vec4(0.0);
  for (int tap = 0; tap < TAPS; tap++) {
    float angle = (float(tap) + 0.5) * (2.0 * HALF_TURN / float(TAPS));
    pixel += textureLod(uSource, centre + radius * vec2(cos(angle), sin(angle)), 0.0) / float(TAPS);
  }
}
