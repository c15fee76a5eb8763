in vec3 vFromEye;
out vec4 pixel;

void main() {
  pixel = vec4(dithered(applyToneMapping(skyLight(unit(vFromEye), 0.0))), 1.0);
}
