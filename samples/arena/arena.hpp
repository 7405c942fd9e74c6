// An arena, seen from above. The scene only reports contacts and triggers: the response is the game's own.
#pragma once

#include <cstdint>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle::samples {

/// Lengths are in pixels.
class Arena {
 public:
  static constexpr Vec2 size = {800, 600};
  static constexpr Box2 player_box = {.size = {32, 32}};
  static constexpr float speed = 240;
  static constexpr float tick_seconds = 1.f / 60;

  /// What a thing is. Each serves as its layer and as its tag.
  enum Kind : std::uint32_t { player_kind = 1, wall_kind = 2, trigger_kind = 4, decoration_kind = 8 };

  /// As it is after the last tick.
  struct Player {
    ColliderId collider = {};
    Vec2 position = {};
    Vec2 velocity = {};
    int contacts = 0;  ///< With walls and with the trigger.
    int trigger_entries = 0;
    bool is_at_wall = false;
    bool is_in_trigger = false;
  };

  /// All but the player.
  static std::vector<ColliderDef2> level();

  Arena();

  /// Runs the ticks that are due after a frame of `dt` seconds.
  void update(Vec2 stick, float dt);

  const Player& player() const { return player_; }
  const Scene2& scene() const { return scene_; }

 private:
  void tick(Vec2 stick);
  void respond_to_walls();
  void respond_to_trigger();

  Scene2 scene_;
  Player player_;
  float seconds_due_ = 0;
};

}  // namespace sidle::samples
