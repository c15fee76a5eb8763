// A lamp itself: a ball or a tube of its own colour.

flat in uvec4 vRows[7];
flat in mat3 vRayFromPixel;

void main() {
#pragma insert light_fields
  vec3 ray = vRayFromPixel * vec3(gl_FragCoord.xy, 1.0), way = unit(ray);
  vec3 toBulb = position - uEye, across = toBulb - way * dot(toBulb, way);
  vec3 tubeAcross = normedDirection - way * dot(normedDirection, way);
  toBulb += normedDirection * clamp(-dot(across, tubeAcross) / max(dot(tubeAcross, tubeAcross), 1e-9), -halfLength, halfLength);
  // One that is smaller than a pixel is spread over one, so that it does not flicker.
  float d = length(toBulb), pixelSpan = uPixelAngle * d, size = max(radius, 0.8 * pixelSpan);
  float miss = length(toBulb - way * dot(toBulb, way)), cover = clamp((size - miss) / pixelSpan + 0.5, 0.0, 1.0);
  vec4 hit = uClipFromOffset * vec4(way * (dot(toBulb, way) - sqrt(max(size * size - miss * miss, 0.0))), 1.0);
  if (hit.w < uNear || hit.w > uFar) discard;
  gl_FragDepth = 0.5 * hit.z / hit.w + 0.5;
#ifdef SOLID_PARTS
  if (cover < 0.5) discard;
  // A little further, so that its colour passes however another program rounds.
  gl_FragDepth += 1e-6;
#endif

  // As bright as it must be to give what arrives at a quarter of its range. From aside, a spot shows only some spill.
  float quarter = 0.25 / inverseRange;
  float brightness = distanceFalloff(quarter, inverseRange, attenuation, 0.0) * quarter * quarter / (size * (size + 4.0 / HALF_TURN * halfLength));
  if (type == LIGHT_SPOT) brightness *= mix(0.02, 1.0, coneShare(-dot(way, normedConeDirection), innerCutoff, outerCutoff));
  vec3 light = color * (intensity * brightness);
  float peak = max(largest(light) * uExposure, 1e-20);
  // Its true glare would drown the picture. So it is eased, as for a bulb that is at least as wide as the glow is fine.
  float glareSize = max(radius, 1.6 * pixelSpan);
  float dilution = size * (size + 4.0 / HALF_TURN * halfLength) / (glareSize * (glareSize + 4.0 / HALF_TURN * halfLength));
  vec3 glare = light * min(5.0 * inversesqrt(peak * dilution), 1.0);

  // The haze is linear in the light that passes through it.
  float transmittance = exp(-uHazeDensity * d);
  vec3 scattered = vec3(0.0), shown = vec3(0.0);
  addHaze(scattered, shown, way, d, d / length(ray), false);
  // Clipping would turn any colour white.
  finish(scattered + light * (transmittance / max(peak * transmittance, 1.0)), shown);
  pixel = vec4(pixel.rgb, 1.0) * cover;
  excess = vec4(excessOf(scattered + glare * transmittance, shown), 1.0) * cover;
}
