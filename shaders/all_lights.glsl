// With few lights, asking which of them are near costs more than it saves.
void addLights() {
  int index = 0;
  WALK(index, uCounts.x, addLight(index, ANY_TYPE))
}
