// The look of the 3D view, in GLSL. Lengths are in metres.
#pragma once

namespace sidle::playground::shaders {

inline constexpr const char* sky_colour = R"(
vec3 sky_colour(vec3 direction) {
  const vec3 horizon = vec3(0.91, 0.93, 0.96);
  const vec3 zenith = vec3(0.50, 0.67, 0.89);
  const vec3 nadir = vec3(0.66, 0.76, 0.88);
  return mix(horizon, direction.y > 0 ? zenith : nadir, 1 - exp(-2.6 * abs(direction.y)));
})";

inline constexpr const char* sky_vertex = R"(
uniform mat4 to_clip;
out vec3 ray;
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);
  mat3 across = mat3(to_clip[0].xyw, to_clip[1].xyw, to_clip[2].xyw);
  ray = inverse(across) * gl_Position.xyw;
})";

inline constexpr const char* sky_fragment = R"(
in vec3 ray;
out vec4 pixel;
void main() { pixel = vec4(sky_colour(normalize(ray)), 1); })";

inline constexpr const char* model_vertex = R"(
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec4 corner_colour;
layout(location = 3) in vec3 offset;
uniform mat4 to_clip;
centroid out vec3 point;
centroid out vec3 outward;
flat out vec4 finish;
void main() {
  point = corner + offset;
  outward = corner_normal;
  finish = corner_colour;
  gl_Position = to_clip * vec4(point, 1);
})";

inline constexpr const char* depth_fragment = "void main() {}";

inline constexpr const char* tint_fragment = R"(
uniform vec4 tint;
out vec4 pixel;
void main() { pixel = tint; })";

inline constexpr const char* lit_fragment = R"(
centroid in vec3 point;
centroid in vec3 outward;
flat in vec4 finish;
uniform vec3 eye;
uniform vec3 sun;
uniform mat4 to_shadow;
uniform sampler2DShadow shadows;
uniform float least_walkable_rise;
uniform float opacity;
out vec4 pixel;

// Shadows fade out towards the rim of their map.
float sunlight(vec3 normal) {
  vec3 place = (to_shadow * vec4(point + normal * 0.09, 1)).xyz;
  vec2 texel = 1.0 / textureSize(shadows, 0);
  float light = 0;
  for (int i = 0; i < 9; ++i) {
    light += texture(shadows, place * 0.5 + 0.5 + vec3(vec2(i % 3 - 1, i / 3 - 1) * texel * 1.2, 0));
  }
  return mix(light / 9, 1, smoothstep(0.8, 1, max(abs(place.x), max(abs(place.y), abs(place.z)))));
}

// The lines are where the planes of whole metres cut a face; a plane that the face nearly lies in draws none.
float grid_lines(vec3 normal, float spacing) {
  vec3 cells = point / spacing;
  vec3 per_pixel = max(fwidth(cells), 1e-5);
  vec3 lines = 1 - min(abs(fract(cells - 0.5) - 0.5) / per_pixel / 1.2, 1);
  lines *= (1 - smoothstep(0.05, 0.35, per_pixel)) * step(abs(normal), vec3(0.72));
  return max(lines.x, max(lines.y, lines.z));
}

vec3 terrain(vec3 colour, vec3 normal) {
  const vec3 steep = vec3(0.93, 0.58, 0.46);
  const vec3 wall = vec3(0.90, 0.92, 0.96);
  if (normal.y < least_walkable_rise) colour = normal.y > 0.05 ? mix(colour, steep, 0.7) : colour * wall;
  return colour * (1 - 0.13 * grid_lines(normal, 1) - 0.07 * grid_lines(normal, 5));
}

void main() {
  vec3 normal = normalize(gl_FrontFacing ? outward : -outward);
  vec3 colour = mix(finish.rgb, terrain(finish.rgb, normal), finish.a);
  vec3 ambient = mix(vec3(0.43, 0.41, 0.41), vec3(0.62, 0.65, 0.72), normal.y * 0.5 + 0.5);
  ambient += 0.1 * normal.z - 0.06 * normal.x;
  vec3 light = ambient + vec3(0.53, 0.47, 0.36) * max(dot(normal, sun), 0) * sunlight(normal);
  float haze = 1 - exp(-distance(point, eye) / 220);
  pixel = vec4(mix(colour * pow(light, vec3(0.62)), sky_colour(normalize(point - eye)), haze), opacity);
})";

}  // namespace sidle::playground::shaders
