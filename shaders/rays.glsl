// From x, y and 1 in clip space to the way from the eye that goes one metre deep.
mat3 rayFromClip() {
  return inverse(mat3(uClipFromOffset[0].xyw, uClipFromOffset[1].xyw, uClipFromOffset[2].xyw));
}
