// The course: six lanes that lead side by side, along -z, up to one platform, and to their left a ledge, a
// ladder and a pool. Lengths are in metres.
#pragma once

#include <cstdint>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle::samples::course {

constexpr std::uint32_t world_layer = 1;
constexpr std::uint32_t player_layer = 2;

constexpr float platform_height = 2;   ///< Its front is at z = 0.
constexpr float landing_depth = 0.3f;  ///< Each lane is level for this far before the platform.
constexpr float curb_front = 8;
constexpr Vec3 lookout_top = {5.2f, 3.4f, 12};
constexpr Bounds3 ledge_box = {{-11.5f, 0, -4}, {-8.5f, 1.9f, -1}};
constexpr Bounds3 tower_box = {{-15, 0, -4}, {-12, 4, -1}};
constexpr Bounds3 ladder_box = {{-13.2f, 0, tower_box.max.z}, {-12.4f, tower_box.max.y, tower_box.max.z + 0.1f}};
constexpr Bounds3 pool_box = {{-15, -3, 1.5f}, {-9, -0.2f, 7}};  ///< Of the water.

/// A collider's tag. The lanes come first, from left to right.
enum class Part : std::uint8_t {
  ramp_20,
  ramp_40,
  ramp_70,
  tall_steps,
  real_steps,
  hidden_ramp,
  non_solid_steps,
  platform,
  curb,
  floor,
  wall,
  gate,
  lookout,
  ledge,
  tower,
  ladder,
  water,
  basin
};

struct Piece {
  ColliderDef3 body = {};
  bool is_solid = true;
  bool is_drawn = true;
};

/// The x of a lane's middle.
float lane_x(Part lane);

std::vector<Piece> build_level();

}  // namespace sidle::samples::course
