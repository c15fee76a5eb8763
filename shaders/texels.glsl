// A texture of data is filled from left to right and then upwards.
ivec2 texelAt(int index) {
  return ivec2(index & (ROW - 1), index >> ROW_BITS);
}
