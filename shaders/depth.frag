void main() {
#ifdef DISCARDS
  readSurface();
  if (opacity < uShadowCutoff || dot(uClipNormal, fromEye) > uClipDistance) discard;
#endif
#ifdef LAMP
  // Projected depth would need a distant near plane, and a shade or a wall may be close to the lamp.
  gl_FragDepth = lampDepth(vFromEye, uInverseReach);
#ifdef SIZES
  // The lamp's own fitting, within its radius, does not block it.
  float along = clamp(dot(vFromEye, uHalfTube) / max(dot(uHalfTube, uHalfTube), 1e-30), -1.0, 1.0);
  if (distance(vFromEye, uHalfTube * along) < 1.001 * uLampRadius) discard;
#endif
#endif
}
