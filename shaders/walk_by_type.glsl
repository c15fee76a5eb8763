// Stands in for shaders/walk.glsl under QUIRK_BRANCHES_RUN_BOTH_WAYS. Each type has a loop of its own, from which the
// compiler drops what only the other types need.

void addLightsOfType(int type, int firstLight, int words) {
  int word = 0;
  do {
    int bits = word >= words ? 0 : type == LIGHT_DIRECTIONAL ? sunWord(word) : nextWord();
    while (bits != 0) {
      addLight(firstLight + 32 * word + takeBit(bits), type);
      END_OF_TURN(bits == 0)
    }
  } while (++word < words);
}

void addLights() {
  openCell();
#ifdef SUNS
  addLightsOfType(LIGHT_DIRECTIONAL, firstLights.x, wordCounts.x);
#endif
  addLightsOfType(LIGHT_POINT, firstLights.y, wordCounts.y);
  addLightsOfType(LIGHT_SPOT, firstLights.z, wordCounts.z);
}
