out vec3 vColor;

void main() {
  gl_Position = uClipFromOffset * vec4(aPosition - uEye, 1.0);
#ifdef SPRITES
  gl_PointSize = clamp(uMarkerSize / max(gl_Position.w, 1e-9), uSmallestMarker, uLargestMarker);
#endif
  vColor = toSrgb(aColor.rgb / max(largest(aColor.rgb), 1e-9));
}
