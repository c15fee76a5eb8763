// π. Its usual name is left free for chunks.
#define HALF_TURN 3.14159265

// normalize(), but a zero vector stays zero.
vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

float largest(vec3 v) {
  return max(v.r, max(v.g, v.b));
}

// Two unit vectors across `axis`, and the axis.
mat3 frameAlong(vec3 axis) {
  vec3 right = normalize(abs(axis.y) < 0.9 ? vec3(axis.z, 0.0, -axis.x) : vec3(0.0, -axis.z, axis.y));
  return mat3(right, cross(axis, right), axis);
}

vec3 toSrgb(vec3 linear) {
  vec3 curved = 1.055 * pow(clamp(linear, 1e-9, 1.0), vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, 12.92 * max(linear, 0.0), lessThan(linear, vec3(0.0031308)));
}

vec3 toLinear(vec3 srgb) {
  vec3 curved = pow(max((srgb + 0.055) / 1.055, 1e-9), vec3(2.4));
  return mix(curved, srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

// Two numbers from 0 to 1 that differ from pixel to pixel, and cover their square evenly in any small patch.
vec2 pixelNoise(vec2 at) {
  return fract(at.x * vec2(0.7548777, 0.4142136) + at.y * vec2(0.5698403, 0.7320508));
}

// What a lamp's shadow map holds for a point. The root keeps it fine near a lamp that reaches far.
float lampDepth(vec3 fromLamp, float inverseReach) {
  return sqrt(length(fromLamp) * inverseReach);
}

// A count that the compiler cannot know, so that it does not unroll the loop. Direct3D's compile time grows with the
// square of a program's size.
#define NOT_UNROLLED(count, anyNotNegative) (count + min(anyNotNegative, 0))

// Where shaders/quirks.glsl steps in, for a driver that needs it. As they stand, they do nothing.
#define AFTER_PROJECTION(fromEye)
#define CENTROID(value) value
#define END_OF_TURN(isLast)
