// One step down or up the bloom's pyramid. The four taps weigh 4 by 4 texels as 1, 3, 3, 1.

uniform highp sampler2DArray uInput;
out vec4 pixel;

void main() {
  vec3 at = vec3(gl_FragCoord.xy * uPixelSize, 0.0), aside = vec3(0.75 / vec2(textureSize(uInput, 0).xy), 0.0);
  vec3 across = vec3(aside.x, -aside.y, 0.0);
  pixel = textureLod(uInput, at + aside, 0.0) + textureLod(uInput, at - aside, 0.0);
  pixel = 0.25 * (pixel + textureLod(uInput, at + across, 0.0) + textureLod(uInput, at - across, 0.0));
}
