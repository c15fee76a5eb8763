in vec3 vFromEye;
out vec4 pixel;

void main() {
  vec3 way = unit(vFromEye), sky = vec3(0.0);
#ifdef SKY
  sky = skyLight(way, 0.0) * uSkyVisible;
#endif
#ifdef AIR
  pixel.rgb = throughAir(sky, uBackground, way, 0.0, uFar, false);
#else
  pixel.rgb = dithered(applyToneMapping(sky));
#endif
  // Over a page that shows through, a glow is as opaque as it is bright.
  pixel.a = max(uBackgroundAlpha, largest(pixel.rgb));
}
