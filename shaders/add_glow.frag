// Copies the picture to the canvas, with the glow added to it. The picture is tone-mapped already, which keeps its
// edges and its blending as they are without bloom. So the tone mapper is undone, and done again with the glow.

out vec4 pixel;

#ifdef ROLLS_OFF
vec3 undoRollOff(vec3 toned) {
  float eased = min(largest(toned), 0.998), room = 1.0 - KNEE;
  if (eased <= KNEE) return toned;
  float peak = KNEE - room + room * room / (1.0 - eased);
  return max(eased + (toned - eased) * (1.0 + 0.15 * (peak - eased)), 0.0) * (peak / eased);
}
#endif

#ifdef AGX_TONE_MAPPING
vec3 undoAgx(vec3 toned) {
  vec3 curved = min(inverse(rec2020FromInset) * pow(max(inverse(srgbFromRec2020) * toned, 1e-9), vec3(1.0 / 2.2)), 1.0);
  // Fitted to the inverse of the curve, to within 0.1.
  vec3 stops = 1.239 * log2(max(curved, 0.0) + 0.003) - 1.547 * log2(1.05 - curved) - 0.131;
  return max(inverse(insetFromSrgb) * (0.18 * exp2(stops)), 0.0);
}
#endif

// About the light that the tone mapper turns into this colour.
vec3 undoToneMapping(vec3 toned) {
  vec3 light = toned;
#ifdef AGX_TONE_MAPPING
  light = undoAgx(light);
#endif
#ifdef ROLLS_OFF
  light = undoRollOff(light);
#endif
#ifdef NEUTRAL_TONE_MAPPING
  float darkest = min(-largest(-light), 0.04);
  light += 0.4 * sqrt(darkest) - darkest;
#endif
  return light;
}

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 picture = texelFetch(uPicture, at, 0), excess = texelFetch(uExcess, at, 0);
  vec3 glow = textureLod(uGlow, gl_FragCoord.xy * uGlowFromPixel, 0.0).rgb * uGain;

  // The two parts that `finish` mixed, in shaders/finish.glsl. Only the tone-mapped one takes the glow.
  vec3 color = toLinear(picture.rgb), toned = color * excess.a;
  vec3 shown = (color - toned) / max(1.0 - toned, 1e-6);
  // Only the difference is added, so that what the undoing misses changes no colour.
  vec3 light = undoToneMapping(toned);
#ifdef ROLLS_OFF
  // Near white, 8 bits cannot say how bright the light was, and the excess can.
  if (largest(toned) > 0.98) light = max(light, excess.rgb);
#endif
  toned = clamp(toned + toneMapped(light + glow) - toneMapped(light), 0.0, 1.0);

  pixel.rgb = largest(glow) > 0.0 ? dithered(toSrgb(mix(shown, vec3(1.0), toned)), 1.0) : picture.rgb;
  // Over a page that shows through, a glow is as opaque as it is bright.
  pixel.a = max(picture.a, largest(pixel.rgb));
}
