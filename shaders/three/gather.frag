// Copies each brick's candidates side by side, as three.js's shaders take a light: in view space, in four texels.
//
//   position    distance
//   color       decay
//   direction   coneCos       spots only
//   penumbraCos

uniform mat4 uViewFromWorld;
uniform int uFirstRow;
out uvec4 texel;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int index = listed(((at.y - uFirstRow) * ROW + at.x) >> 2), part = at.x & 3;
#pragma insert light_fields
  // Undoes the stretch that npm/three-lights.js gives for a camera's scale.
  float range = inverseRange > 0.0 ? min(length(uViewFromWorld[0].xyz), 1.0) / inverseRange : 0.0;
  vec3 axis = mat3(uViewFromWorld) * normedConeDirection;
  vec4 place = vec4((uViewFromWorld * vec4(position, 1.0)).xyz, range);
  vec4 brightness = vec4(color * intensity, DECAY);
  // A point light with no distance is walked among the spots, with a cone that holds every direction.
  vec4 cone = vec4(-axis * inversesqrt(max(dot(axis, axis), 1e-36)), type == LIGHT_SPOT ? outerCutoff : -2.0);
  vec4 penumbra = vec4(type == LIGHT_SPOT ? innerCutoff : -1.0);
  texel = floatBitsToUint(part == 0 ? place : part == 1 ? brightness : part == 2 ? cone : penumbra);
}
