#include "course/course_level.hpp"

#include <array>

namespace sidle::samples::course {
namespace {

constexpr float lane_width = 2;
constexpr float lane_spacing = 2.4f;
constexpr float platform_half_width = 7.4f;
constexpr float platform_depth = 4;
constexpr float rim = 0.3f;  // the thickness of the pool's basin
constexpr Bounds3 yard = {{-17, -0.5f, -7}, {12, 0, 21}};

struct Flight {
  int steps = 0;
  float rise = 0;
  float tread = 0;
};

constexpr Flight low_flight = {.steps = 10, .rise = 0.2f, .tread = landing_depth};
constexpr Flight tall_flight = {.steps = 4, .rise = 0.5f, .tread = 0.8f};
constexpr Flight lookout_flight = {.steps = 17, .rise = 0.2f, .tread = 0.3f};
constexpr float hidden_ramp_run = 3;

ColliderDef3 placed(Part part, const Shape3& shape, Vec3 position) {
  return {.shape = shape, .position = position, .layer = world_layer, .tag = static_cast<std::uint64_t>(part)};
}

ColliderDef3 block(Part part, Vec3 min, Vec3 max) { return placed(part, Box3{.size = max - min}, (min + max) / 2); }

ColliderDef3 trigger_on(std::uint32_t layer, Part part, Bounds3 bounds) {
  ColliderDef3 trigger = block(part, bounds.min, bounds.max);
  trigger.layer = layer;
  trigger.trigger = true;
  return trigger;
}

float run_of_slope(float degrees) {
  const SinCos slope = sin_cos(radians(degrees));
  return platform_height * slope.cos / slope.sin;
}

ColliderDef3 ramp(Part lane, float run) {
  std::vector<Vec3> corners;
  for (const float x : {-lane_width / 2, lane_width / 2}) {
    corners.insert(
        corners.end(),
        {{x, 0, 0}, {x, 0, landing_depth + run}, {x, platform_height, landing_depth}, {x, platform_height, 0}});
  }
  constexpr std::array<std::uint32_t, 24> faces = {1, 5, 6, 1, 6, 2,   // the slope
                                                   2, 6, 7, 2, 7, 3,   // the landing
                                                   0, 1, 2, 0, 2, 3,   // the left side
                                                   4, 6, 5, 4, 7, 6};  // the right side
  return placed(lane, *Mesh::create({.vertices = corners, .indices = faces}), {lane_x(lane), 0, 0});
}

/// The steps fall along +z from `back`, which is on the floor behind the highest.
void add_flight(std::vector<Piece>& level, Part part, Flight flight, Vec3 back) {
  for (int i = 0; i < flight.steps; ++i) {
    const float z = flight.tread * static_cast<float>(i);
    const float height = flight.rise * static_cast<float>(flight.steps - i);
    const Vec3 min = back + Vec3{-lane_width / 2, 0, z};
    level.push_back({.body = block(part, min, min + Vec3{lane_width, height, flight.tread}),
                     .is_solid = part != Part::non_solid_steps});
  }
}

void add_lanes(std::vector<Piece>& level) {
  level.push_back({ramp(Part::ramp_20, run_of_slope(20))});
  level.push_back({ramp(Part::ramp_40, run_of_slope(40))});
  level.push_back({ramp(Part::ramp_70, run_of_slope(70))});
  add_flight(level, Part::tall_steps, tall_flight, {.x = lane_x(Part::tall_steps)});
  add_flight(level, Part::real_steps, low_flight, {.x = lane_x(Part::real_steps)});
  add_flight(level, Part::non_solid_steps, low_flight, {.x = lane_x(Part::hidden_ramp)});
  level.push_back({.body = ramp(Part::hidden_ramp, hidden_ramp_run), .is_drawn = false});
}

void add_platform(std::vector<Piece>& level) {
  constexpr float half = platform_half_width;
  constexpr float back = -platform_depth;
  constexpr float post = 0.5f;
  constexpr float gate_top = platform_height + 2.8f;
  level.push_back({block(Part::platform, {-half, 0, back}, {half, platform_height, 0})});
  for (int i = -3; i <= 3; ++i) {
    const Vec3 min = {lane_spacing * 0.98f * static_cast<float>(i) - post / 2, platform_height, back + 0.1f};
    level.push_back({block(Part::gate, min, {min.x + post, gate_top, min.z + post})});
  }
  level.push_back({block(Part::gate, {-half, gate_top, back}, {half, gate_top + 0.4f, back + post + 0.2f})});
}

void add_yard(std::vector<Piece>& level) {
  constexpr float wall = 0.4f;
  constexpr float high = 1.1f;
  const auto [min, max] = yard;
  level.push_back({block(Part::floor, {pool_box.max.x + rim, min.y, min.z}, max)});
  level.push_back({block(Part::floor, min, {pool_box.min.x - rim, 0, max.z})});
  level.push_back(
      {block(Part::floor, {pool_box.min.x - rim, min.y, min.z}, {pool_box.max.x + rim, 0, pool_box.min.z - rim})});
  level.push_back(
      {block(Part::floor, {pool_box.min.x - rim, min.y, pool_box.max.z + rim}, {pool_box.max.x + rim, 0, max.z})});
  level.push_back({block(Part::wall, {min.x, 0, min.z}, {max.x, high, min.z + wall})});
  level.push_back({block(Part::wall, {min.x, 0, max.z - wall}, {max.x, high, max.z})});
  level.push_back({block(Part::wall, {min.x, 0, min.z + wall}, {min.x + wall, high, max.z - wall})});
  level.push_back({block(Part::wall, {max.x - wall, 0, min.z + wall}, {max.x, high, max.z - wall})});
  level.push_back({block(Part::curb, {-platform_half_width, 0, curb_front - 0.8f}, {-2, 0.15f, curb_front})});
}

void add_lookout(std::vector<Piece>& level) {
  const Vec3 base = {lookout_top.x, 0, lookout_top.z};
  level.push_back({block(Part::lookout, base - Vec3{1, 0, 1}, lookout_top + Vec3{1, 0, 1})});
  add_flight(level, Part::lookout, lookout_flight, base + Vec3{0, 0, 1});
}

void add_climbs(std::vector<Piece>& level) {
  level.push_back({block(Part::ledge, ledge_box.min, ledge_box.max)});
  level.push_back({block(Part::tower, tower_box.min, tower_box.max)});
  level.push_back({trigger_on(ladder_layer, Part::ladder, ladder_box)});
}

void add_pool(std::vector<Piece>& level) {
  const Vec3 min = pool_box.min - Vec3{rim, rim, rim};
  const Vec3 max = {pool_box.max.x + rim, 0, pool_box.max.z + rim};
  level.push_back(
      {block(Part::basin, {pool_box.min.x, min.y, pool_box.min.z}, {pool_box.max.x, pool_box.min.y, pool_box.max.z})});
  level.push_back({block(Part::basin, min, {pool_box.min.x, 0, max.z})});
  level.push_back({block(Part::basin, {pool_box.max.x, min.y, min.z}, max)});
  level.push_back({block(Part::basin, {pool_box.min.x, min.y, min.z}, {pool_box.max.x, 0, pool_box.min.z})});
  level.push_back({block(Part::basin, {pool_box.min.x, min.y, pool_box.max.z}, {pool_box.max.x, 0, max.z})});
  level.push_back({trigger_on(water_layer, Part::water, pool_box)});
}

}  // namespace

float lane_x(Part lane) { return (static_cast<float>(lane) - 2.5f) * lane_spacing; }

std::vector<Piece> build_level() {
  std::vector<Piece> level;
  add_yard(level);
  add_platform(level);
  add_lanes(level);
  add_lookout(level);
  add_climbs(level);
  add_pool(level);
  return level;
}

}  // namespace sidle::samples::course
