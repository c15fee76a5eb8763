in vec3 vFromEye;

void main() {
  vec3 direction = unit(vFromEye), light = vec3(0.0), shown = uBackground;
#ifdef SKY
  light = skyLight(direction, 0.0) * uSkyVisible;
#endif
  addHaze(light, shown, direction, 0.0, uFar, false);
  finish(light, shown);
  // Over a page that shows through, a beam or a glow is as opaque as it is bright.
  pixel.a = max(uBackgroundAlpha, largest(pixel.rgb));
}
