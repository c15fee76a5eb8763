in vec3 vFromEye;
out vec4 pixel;

void main() {
  pixel = vec4(applyToneMapping(skyLight(unit(vFromEye), 0.0)) + dither(), 1.0);
}
