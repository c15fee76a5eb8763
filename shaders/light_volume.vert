// For each light, a prism or a pyramid round where it shines, or round its bulb. One strip of triangles runs round its
// near cap, its sides and its far cap.

flat out uvec4 vRows[7];
flat out mat3 vRayFromPixel;

// The insert declares the rows and the fields of the light at `index`.
void main() {
  int index = gl_InstanceID;
#pragma insert light_fields
  vRows = uvec4[](row0, row1, row2, row3, row4, row5, row6);
  vRayFromPixel = rayFromClip() * mat3(2.0 * uPixelSize.x, 0.0, 0.0, 0.0, 2.0 * uPixelSize.y, 0.0, -1.0, -1.0, 1.0);

  // Where it starts and ends along its axis, and its radius at each end.
  vec3 centre = position - uEye, axis = halfLength > 0.0 ? normedDirection : unit(centre + 1e-9);
#ifdef BULBS
  float reach = (extras & BULB) == 0 ? 0.0 : radius + 2.0 * uPixelAngle * (length(centre) + halfLength);
#else
  float reach = 1.0 / inverseRange;
  if (type == LIGHT_DIRECTIONAL) {
    centre = vec3(0.0);
    reach = 1.0;
  }
#endif
  vec2 ends = vec2(-1.0, 1.0) * (reach + halfLength), radii = vec2(reach);
#ifndef BULBS
  if (type == LIGHT_SPOT) {
    float sine = sqrt(1.0 - outerCutoff * outerCutoff);
    axis = normedConeDirection;
    ends = vec2(-0.02, 1.0) * reach;
    radii = reach * (outerCutoff > sine ? vec2(0.0, 1.02 * sine / outerCutoff) : vec2(1.0));
  } else
#endif
  if (halfLength == 0.0 && length(centre) > 2.0 * reach) {
    // From well outside a ball, one cap covers it. The sides would be slivers, which cost more than their area.
    ends = vec2(0.0);
    radii *= inversesqrt(1.0 - reach * reach / dot(centre, centre));
  }

  int band = gl_VertexID / (2 * VOLUME_SIDES + 2), inBand = gl_VertexID - band * (2 * VOLUME_SIDES + 2);
  int ring = band + (inBand & 1), end = ring >> 1;
  float angle = 2.0 * HALF_TURN * float((inBand >> 1) % VOLUME_SIDES) / float(VOLUME_SIDES);
  float corner = ring == 1 || ring == 2 ? radii[end] / cos(HALF_TURN / float(VOLUME_SIDES)) : 0.0;
  gl_Position = uClipFromOffset * vec4(centre + frameAlong(axis) * vec3(corner * vec2(sin(angle), cos(angle)), ends[end]), 1.0);
  // Neither the near plane nor the far one may cut it.
  gl_Position.z = 0.0;
}
