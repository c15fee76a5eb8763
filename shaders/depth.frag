void main() {
#ifdef DISCARDS
  readSurface();
  if (opacity < uAlpha.y) discard;
#endif
#ifdef LAMP
  // Projected depth would need a distant near plane, and a shade or a wall may be close to the lamp.
  gl_FragDepth = lampDepth(vOffset.xyz, uEye.w);
#endif
}
