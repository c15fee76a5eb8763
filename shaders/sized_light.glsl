// A light that is a ball, a tube or a sun's disc is the mean of the point lights in it. This comes near that mean.

// max(N·L, 0) for a disc of this angle, which sets gradually.
float discFacing(vec3 L, float sine) {
  float NdotL = dot(N, L), risen = clamp(NdotL + sine, 0.0, 2.0 * sine);
  return max(NdotL, risen * risen / max(4.0 * sine, 1e-9));
}

// Changes what `addLight` has found for a point at `toCentre`. A sun lies at a distance of 1, and has no range.
void spreadSource(vec3 toCentre, float radius, vec3 halfTube, float inverseRange, vec3 attenuation,
                  inout float strength, out float facing, out vec3 highlightL, out float gloss) {
  // The highlight's lobe lies round the mirrored view, and is narrower sideways the flatter the view is.
  vec3 R = reflect(-V, N), sideways = unit(cross(N, V) + vec3(1e-6, 2e-6, 3e-6));
  mat2x3 acrossR = mat2x3(cross(R, sideways), sideways);
  vec2 widths = highlightWidth() * vec2(1.0, max(dot(N, V), 0.1));

  vec3 toGlint = toCentre;
  float halfLength = length(halfTube), glintStrength = strength;
  facing = discFacing(unit(toCentre), min(radius * inversesqrt(dot(toCentre, toCentre) + 1e-30), 1.0));
  gloss = 1.0;
  if (halfLength > 0.0) {
    vec3 axis = halfTube / halfLength;
    float nearest = -dot(toCentre, axis), gap = max(length(toCentre + axis * nearest), radius + 0.002 * halfLength);
    strength = facing = 0.0;
    for (int number = 0; number < TUBE_PIECES; number++) {
      vec2 piece = tubePiece(number, halfLength, nearest, gap);
      vec3 toPiece = toCentre + axis * piece.x;
      float d = length(toPiece) + 1e-20, share = piece.y * distanceFalloff(d, inverseRange, attenuation, radius);
      strength += share;
      facing += share * discFacing(toPiece / d, min(radius / d, 1.0));
    }
    facing /= max(strength, 1e-30);

    // The highlight comes from where the tube is nearest the lobe's middle, and from as much of it as the lobe spans.
    vec2 centreAcross = toCentre * acrossR / widths, tubeAcross = halfTube * acrossR / widths;
    float along = clamp(-dot(centreAcross, tubeAcross) / max(dot(tubeAcross, tubeAcross), 1e-30), -1.0, 1.0);
    float lobesLong = 0.8 * length(tubeAcross) / (length(toCentre + halfTube * along) + 1e-20);
    gloss = inversesqrt(1.0 + lobesLong * lobesLong);
    toGlint += halfTube * along * (1.0 - gloss);
    glintStrength = distanceFalloff(length(toGlint), inverseRange, attenuation, radius);
  }

  // A disc flattens the top of the lobe, as far as `plateau`, and lowers it so that it holds as much light as before.
  vec3 L = unit(toGlint);
  float sine = min(radius / (length(toGlint) + 1e-20), 1.0);
  vec2 crowding = 0.5 * sine * sine / (widths * widths), height = highlightHeight(crowding);
  vec2 plateau = widths * (sqrt(2.0 / max(height, 1e-30) - 0.4375) - 1.25) + 1e-9, offset = L * acrossR;
  // From well outside, the disc is as good as a point.
  float nearness = clamp(2.0 - length(offset / (sine + widths)), 0.0, 1.0);
  highlightL = unit(L - acrossR * offset * nearness / max(length(offset / plateau), 1.0));
  gloss *= pow(max(height.x * height.y, 1e-30), 0.5 * nearness);
  gloss *= glintStrength * discFacing(L, sine) / max(strength * facing, 1e-30);
}
