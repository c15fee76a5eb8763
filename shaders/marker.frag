in vec3 vColor;
out vec4 pixel;

void main() {
#ifdef SPRITES
  // A white core and a dark rim, so that it shows against any picture.
  float radius = 2.0 * length(gl_PointCoord - 0.5);
  vec3 color = mix(vec3(1.0), vColor, smoothstep(0.0, 0.5, radius)) * (1.0 - smoothstep(0.6, 0.85, radius));
  pixel = vec4(color, 1.0) * (1.0 - smoothstep(0.65, 1.0, radius));
#else
  pixel = vec4(vColor, 1.0) * 0.55;
#endif
}
