// One triangle that covers the picture, behind all else.

out vec3 vFromEye;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
  vFromEye = rayFromClip() * vec3(corner, 1.0);
}
