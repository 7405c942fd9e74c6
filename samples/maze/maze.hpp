// A first-person maze that collides in 2D: a box slides on a tile grid, and only the camera knows of height.
#pragma once

#include <cstdint>

#include <sidle/sidle.hpp>

#include "maze/maze_plan.hpp"

namespace sidle::samples {

/// Lengths are in metres. The plan's x and y are the camera's x and z.
class Maze {
 public:
  static constexpr float tile_size = 2;
  static constexpr Box2 footprint = {.size = {0.6f, 0.6f}};
  static constexpr float eye_height = 1.6f;
  static constexpr float speed = 4;
  /// Walls stay half a footprint from the eye, so the corners of the near plane must be nearer than that.
  static constexpr float near_plane = 0.05f;

  struct Input {
    Vec2 walk = {};  ///< x to the right, y backwards.
    Vec2 turn = {};  ///< In radians: x to the right, y up.
  };

  struct Player {
    Vec2 position = {};
    float yaw = 0;  ///< In radians. 0 looks along the plan's -y, and it grows to the right.
    float pitch = 0;
    Contacts2 contacts = {};
  };

  explicit Maze(std::uint32_t seed = 1337, int rooms = 6);

  void update(const Input& input, float dt);
  void respawn();

  const Player& player() const { return player_; }
  Vec3 eye() const { return {player_.position.x, eye_height, player_.position.y}; }
  /// Each exit leads to the maze of the next seed.
  std::uint32_t seed() const { return seed_; }
  const MazePlan& plan() const { return plan_; }
  const World2& world() const { return world_; }
  Vec2 centre_of(Cell cell) const { return world_.centre_of(walls_, cell); }

 private:
  void enter(std::uint32_t seed);

  int rooms_;
  std::uint32_t seed_ = 0;
  MazePlan plan_;
  World2 world_;
  ColliderId walls_;
  Player player_;
};

}  // namespace sidle::samples
