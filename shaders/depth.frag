void main() {
#ifdef DISCARDS
  readSurface();
  if (opacity < uShadowCutoff) discard;
#endif
#ifdef LAMP
  // Projected depth would need a distant near plane, and a shade or a wall may be close to the lamp.
  gl_FragDepth = lampDepth(vFromEye, uInverseReach);
#endif
}
