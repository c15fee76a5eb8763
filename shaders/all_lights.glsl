// With few lights, asking which of them are near costs more than it saves.
void addLights() {
  if (uCounts.x == 0) return;
  int index = 0;
  do addLight(index, ANY_TYPE); while (++index < uCounts.x);
}
