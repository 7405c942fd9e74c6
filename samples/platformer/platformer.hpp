// A side view on a Tiled map: a box in a scene with platforms and triggers, driven by a motor that also climbs, swims
// and jumps off walls. Lengths are in pixels.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <sidle/sidle.hpp>

#include "platformer/shuttle.hpp"

namespace sidle::samples::platformer {

struct Command {
  float run = 0;  ///< From -1 to 1.
  bool jump = false;
  bool drop = false;  ///< Through a one-way platform.
  float dive = 0;     ///< From -1, up a ladder or to the surface, to 1.
};

/// The class of an object in the map. The first three move, and the others are triggers.
enum class Kind : std::uint8_t { ferry, lift, crusher, coin, spring, lava, checkpoint, goal, ladder, water };

/// The tag of its collider is its index in `Game::things`.
struct Thing {
  Kind kind = Kind::coin;
  ColliderId collider = {};  ///< Stale once a coin is taken.
  std::optional<Shuttle> shuttle = {};
};

struct Score {
  int coins = 0;
  int deaths = 0;
  float seconds = 0;  ///< Until the goal.
  bool finished = false;
};

class Game {
 public:
  CharacterSettings2 character = {
      .shape = Box2{.size = {10, 14}}, .step_height = 3.f, .gravity = 900, .corner_correction = 4};
  MotorSettings motor_settings = {.speed = 120,
                                  .jump_height = 56,
                                  .air_acceleration = 900.f,
                                  .air_friction = 600.f,
                                  .terminal_speed = 380.f,
                                  .coyote_time = 0.1f,
                                  .jump_buffer = 0.12f,
                                  .climb_speed = 72.f,
                                  .swim_speed = 70.f,
                                  .wall_slide_speed = 50.f,
                                  .wall_jump_speed = 140.f};

  /// The map needs an object named `spawn`.
  explicit Game(const Map& map);

  void tick(const Command& command, float dt);

  const Scene2& scene() const { return scene_; }
  CharacterId player() const { return player_; }
  const CharacterState2& state() const { return scene_.state(player_); }
  MotorMode mode() const { return scene_.motor(player_).value_or(Motor{}).mode; }
  const std::vector<Thing>& things() const { return things_; }
  const Score& score() const { return score_; }
  /// Where the player comes back after a death.
  Vec2 checkpoint() const { return checkpoint_; }
  /// The time that the shuttles go by, in seconds.
  float clock() const { return clock_; }

 private:
  void add_thing(const MapObject& object);
  void touch(const Thing& thing);
  void respawn();

  Scene2 scene_;
  Vec2 checkpoint_;
  CharacterId player_;
  std::vector<Thing> things_;
  Score score_;
  float clock_ = 0;
  bool is_dead_ = false;
};

}  // namespace sidle::samples::platformer
