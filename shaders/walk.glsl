// One flat loop over the cell's lights, with one call of `addLight`. Direct3D's compiler inlines every call, and takes
// many times as long for a second copy or a loop within a loop.
void addLights() {
  openCell();
  int firstPointWord = wordCounts.x, firstSpotWord = firstPointWord + wordCounts.y, words = firstSpotWord + wordCounts.z;
  int word = 0, bits = 0, type = 0, firstOfWord = 0;
  while (bits != 0 || word < words) {
    if (bits == 0) {
      if (word < firstPointWord) {
        type = LIGHT_DIRECTIONAL;
        firstOfWord = firstLights.x + 32 * word;
        bits = sunWord(word);
      } else {
        type = word < firstSpotWord ? LIGHT_POINT : LIGHT_SPOT;
        firstOfWord = 32 * word + (type == LIGHT_POINT ? firstLights.y - 32 * firstPointWord : firstLights.z - 32 * firstSpotWord);
        bits = nextWord();
      }
      word++;
    }
    if (bits != 0) addLight(firstOfWord + takeBit(bits), type);
  }
}
