// With few lights, asking which of them are near costs more than it saves.
void addLights() {
#ifdef EXACT_MIX
#pragma insert each_light
#else
  for (int index = 0; index < uLightCount; index++) {
    addLight(index, ANY_TYPE);
    END_OF_TURN(index + 1 >= uLightCount)
  }
#endif
}
