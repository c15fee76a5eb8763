// Copies each brick's candidates side by side, so that a pixel gets from a bit to its light with no list between.
// After a light's seven texels comes an eighth, with what two of them say.

out uvec4 texel;

// The insert declares `firstTexel` and each field of the light at `index`.
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int index = listed(at.y * LIGHTS_PER_ROW + (at.x >> 3) - uFirstGathered), part = at.x & 7;
#pragma insert light_fields
  uvec4 copy = texelFetch(uBufferTexels, firstTexel + ivec2(min(part, 6), 0), 0);
  texel = part < 7 ? copy : packBrightness(color * intensity, attenuation);
}
