out vec3 vColor;

void main() {
  gl_Position = uClipFromOffset * vec4(aPosition - uEye, 1.0);
  // The near plane is fitted to the meshes, and a marker may lie before it.
  if (gl_Position.w > 0.0) gl_Position.z = max(gl_Position.z, -gl_Position.w);
#ifdef SPRITES
  gl_PointSize = clamp(uMarkerSize / max(gl_Position.w, 1e-9), uSmallestMarker, uLargestMarker);
#endif
  vColor = toSrgb(aColor.rgb / max(largest(aColor.rgb), 1e-9));
}
