// The lights' markers read the light buffer itself as their vertices.

out vec3 vColor;

void main() {
  gl_Position = uClipFromOffset * vec4(aPosition - uEye.xyz, 1.0);
  gl_PointSize = clamp(uMarker.x / max(gl_Position.w, 1e-9), uMarker.y, uMarker.z);
  vColor = toSrgb(aColor.rgb / max(largest(aColor.rgb), 1e-9));
}
