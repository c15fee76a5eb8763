void main() {
#ifdef DISCARDS
  readSurface();
  if (opacity < uAlpha.y) discard;
#endif
}
