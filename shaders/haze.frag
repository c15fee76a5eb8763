// Adds what the haze scatters of one light towards the eye, along the ray of one texel.

flat in uvec4 vRows[7];
flat in mat3 vRayFromPixel;
// From before each of the three depths of haze_bounds.frag. Alpha says how deep that is.
layout(location = 0) out vec4 beforeNearest;
layout(location = 1) out vec4 beforeFurthest;
layout(location = 2) out vec4 beforeGlass;

// Light that varies smoothly needs few samples. A shadow or a pattern needs many, which start elsewhere in each texel.
#define SMOOTH_SAMPLES 6
#define BROKEN_SAMPLES 20

// Henyey and Greenstein's phase function, times 4π.
float phase(float cosine) {
  float g = uHazeAnisotropy, inverseRoot = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * inverseRoot * inverseRoot * inverseRoot;
}

// Cuts `span` to the part of a ray inside a cone. Both are measured from `closest`, where the ray is closest to the tip.
vec2 withinCone(vec2 span, vec3 closest, vec3 way, vec3 axis, float cosine) {
  float wayAlong = dot(way, axis), closestAlong = dot(closest, axis), cosine2 = cosine * cosine;
  float a = wayAlong * wayAlong - cosine2, b = wayAlong * closestAlong;
  float discriminant = b * b - a * (closestAlong * closestAlong - cosine2 * dot(closest, closest));
  a = abs(a) < 1e-9 ? -1e-9 : a;
  vec2 roots = (vec2(-1.0, 1.0) * sign(a) * sqrt(max(discriminant, 0.0)) - b) / a;
  // A ray that is steeper than the cone enters it for good, or comes out of it. Another may cross it, or its mirror image.
  if (a > 0.0) roots = wayAlong > 0.0 ? vec2(roots.y, 1e30) : vec2(-1e30, roots.x);
  else if (closestAlong <= 0.0) roots = vec2(0.0);
  return vec2(max(span.x, roots.x), min(span.y, roots.y));
}

void main() {
#pragma insert light_fields
  vec3 ray = vRayFromPixel * vec3(gl_FragCoord.xy, 1.0), way = normalize(ray);
  vec3 depths = uintBitsToFloat(texelFetch(uBounds, ivec2(gl_FragCoord.xy), 0).xyz), distances = depths * length(ray);
  vec3 axis = type == LIGHT_SPOT ? normedConeDirection : normedDirection;
  bool isSun = type == LIGHT_DIRECTIONAL, isBroken = shadowSlot != 0 || (extras & PATTERN_LAYERS) != 0;
  int samples = isBroken ? BROKEN_SAMPLES : SMOOTH_SAMPLES, pieces = 1;
  float jitter = isBroken ? pixelNoise(gl_FragCoord.xy).x : 0.5;
#ifdef SHADOWS
  openShadowMaps(type, shadowSlot, shadowNear, axis, outerCutoff);
#endif
#ifdef SIZES
  vec3 tubeAcross = axis - way * dot(axis, way), centreAcross = position - uEye - way * dot(position - uEye, way);
  float tubeSine2 = max(dot(tubeAcross, tubeAcross), 1e-4), tubeNearest = -dot(centreAcross, tubeAcross) / tubeSine2;
  float tubeGap = max(length(centreAcross + tubeAcross * tubeNearest), radius + 0.01 * halfLength) * inversesqrt(tubeSine2);
  if (halfLength > 0.0) pieces = TUBE_PIECES;
  if (halfLength > 0.0) samples = SMOOTH_SAMPLES;
#endif

  vec3 nearSum = vec3(0.0), farSum = vec3(0.0), glassSum = vec3(0.0);
#ifdef SIZES
  for (int number = 0; number < pieces; number++)
#endif
  {
    vec3 source = position - uEye, fromCentre = vec3(0.0);
    float weight = 1.0;
#ifdef SIZES
    if (halfLength > 0.0) {
      vec2 piece = tubePiece(number, halfLength, tubeNearest, tubeGap);
      fromCentre = axis * piece.x;
      source += fromCentre;
      weight = piece.y;
    }
#endif
    // The samples lie at equal steps of a measure in which each matters about as much. For a lamp it is the angle at
    // which the lamp sees them (Kulla and Fajardo), and for a sun the share of the light that the haze takes.
    float toClosest = dot(source, way), core = max(radius, 0.7 * uPixelAngle * abs(toClosest));
    vec3 closest = way * toClosest - source;
    float gap2 = dot(closest, closest), range2 = 1.0 / (inverseRange * inverseRange);
    float halfChord = sqrt(max(range2 - gap2, 0.0));
    vec2 span = vec2(max(-halfChord, -toClosest), min(halfChord, distances.y - toClosest));
    if (type == LIGHT_SPOT) span = withinCone(span, closest, way, axis, outerCutoff);
    float gap = sqrt(gap2 + core * core + min(attenuation.x / max(attenuation.z, 1e-30), range2) + 1e-30);
    // Where they start, where they end, the nearest opaque surface and the nearest glass.
    vec4 marks = isSun ? 1.0 - exp(-uHazeDensity * vec4(0.0, distances.yxz)) : atan(vec4(span, distances.xz - toClosest) / gap);
    float stride = (marks.y - marks.x) / float(samples);
    vec2 samplesBefore = (marks.zw - marks.x) / max(stride, 1e-20);
    int count = stride > 0.0 ? samples : 0;

    // Each sample's tangent follows from the last one's, by the rule for a sum of angles.
    float tangent = tan(marks.x + stride * jitter), strideTangent = tan(stride), inverseGap = 1.0 / gap;
    for (int taken = 0; taken < count; taken++) {
      float past = clamp(gap * tangent, span.x, span.y), towardsEye = -dot(axis, way);
      tangent = (tangent + strideTangent) / (1.0 - tangent * strideTangent);
      vec3 light = vec3(weight * stride);
      if (!isSun) {
        float d2 = gap2 + past * past + 1e-30, inverseD = inversesqrt(d2), d = d2 * inverseD, travelled = toClosest + past;
        towardsEye = -past * inverseD;
        light *= (gap + past * past * inverseGap) * uHazeDensity * exp(-uHazeDensity * travelled);
        // Within a texel's width it gets no brighter, or it would flicker as the camera moves.
        light *= distanceFalloff(max(d, core), inverseRange, attenuation, radius);
        float alongAxis = (dot(closest, axis) + past * dot(way, axis)) * inverseD;
        if (type == LIGHT_SPOT) light *= coneShare(alongAxis, innerCutoff, outerCutoff);
#ifdef PATTERNS
        mat3 frame = patternFrame(vec3(rightX, rightY, rightZ), axis, extras);
        vec3 outwards = (closest + way * past) * inverseD;
        light *= patternColor(type, extras, outwards * frame, outerCutoff, uPixelAngle * travelled / d + 0.5 * stride);
#endif
      }
      light *= phase(towardsEye);
#ifdef SHADOWS
      if (shadowSlot != 0) {
        float transmittance = max(1.0 - marks.x - stride * (float(taken) + jitter), 1e-9);
        vec3 away = (isSun ? way * (-log(transmittance) / uHazeDensity) : closest + way * past + fromCentre) * shadowFrame;
        int cascades;
        bool isInMap = findCascades(away, cascades).x > 0.0;
        light *= mix(1.0, shadowTap(inAtlas(openCascade(cascades & 3, away))), isInMap);
      }
#endif
      farSum += light;
      vec2 sharesBefore = clamp(samplesBefore - float(taken), 0.0, 1.0);
      nearSum += light * sharesBefore.x;
      glassSum += light * sharesBefore.y;
      END_OF_TURN(taken + 1 >= count)
    }
#ifdef SIZES
    END_OF_TURN(number + 1 >= pieces)
#endif
  }

  // Our lights hold no factor of π, so a quarter is left of the phase function's. Half floats must hold the sum of many.
  vec3 scale = color * uHazeColor * (0.25 * intensity * uExposure);
  vec3 alphas = log2(depths / uNear) / uDepthDoublings;
  beforeNearest = vec4(min(nearSum * scale, 200.0), alphas.x);
  beforeFurthest = vec4(min(farSum * scale, 200.0), alphas.y);
  beforeGlass = vec4(min(glassSum * scale, 200.0), alphas.z);
}
