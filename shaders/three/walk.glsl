// Walks the lights of this pixel's cell, in a block of a three.js material's `main`. SHADE_POINT and SHADE_SPOT become
// what the material does for each light of its own. Each loop also leaves at its bottom: see shaders/quirks.glsl.
#ifdef RE_Direct
#ifdef TOON
  toonNormals = atNeighbours(geometryNormal);
  toonPositions = atNeighbours(geometryPosition);
#endif
  findCellInView(geometryPosition);
  int firstSpot = firstCandidate + pointCount, firstOfWord = firstCandidate;
  do {
    int bits = pointCount > 0 ? nextWord() : 0;
    while (bits != 0) {
      ivec2 firstTexel = takeLight(firstOfWord, bits);
      vec4 place = lightTexel(firstTexel, 0), brightness = lightTexel(firstTexel, 1);
      PointLight pointLight = PointLight(place.xyz, brightness.rgb, place.w, brightness.w);
      getPointLightInfo(pointLight, geometryPosition, directLight);
#ifdef TOON
      aimToonAt(place.xyz);
#endif
      SHADE_POINT
      if (bits == 0) break;
    }
    firstOfWord += 32;
  } while (firstOfWord < firstSpot);

  // The lights with no end, which are listed first, share the spots' loop: some drivers pay for an empty one.
  int endlessLeft = int(uRows[6].y), spotsLeft = spotCount;
  do {
    int bits = 0;
    if (endlessLeft > 0) {
      bits = endlessLeft < 32 ? ~(-1 << endlessLeft) : -1;
      firstOfWord = int(uRows[6].y) - endlessLeft;
      endlessLeft -= 32;
    } else if (spotsLeft > 0) {
      bits = nextWord();
      firstOfWord = firstSpot + spotCount - spotsLeft;
      spotsLeft -= 32;
    }
    while (bits != 0) {
      ivec2 firstTexel = takeLight(firstOfWord, bits);
      vec4 place = lightTexel(firstTexel, 0), brightness = lightTexel(firstTexel, 1), cone = lightTexel(firstTexel, 2);
      SpotLight spotLight = SpotLight(place.xyz, cone.xyz, brightness.rgb, place.w, brightness.w, cone.w, lightTexel(firstTexel, 3).x);
      getSpotLightInfo(spotLight, geometryPosition, directLight);
#ifdef TOON
      aimToonAt(place.xyz);
#endif
      SHADE_SPOT
      if (bits == 0) break;
    }
  } while (endlessLeft > 0 || spotsLeft > 0);
#ifdef TOON
  toonWidth = -1.0;
#endif
#endif
