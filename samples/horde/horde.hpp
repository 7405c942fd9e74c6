// Two rooms, seen from above: a heavy hero, some crates and a pit in one, and a thousand chasers behind the door.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle::samples {

/// Lengths are in pixels. Everyone is a character with a mass; a crate is one that never gets an input.
/// The pit is where there is no floor, and whoever falls in starts again.
class Horde {
 public:
  static constexpr Vec2 yard = {960, 600};
  static constexpr Vec2 door = {560, 300};
  static constexpr float door_width = 96;
  static constexpr Bounds2 pit = {{96, 0}, {240, yard.y}};
  static constexpr Bounds2 bridge = {{pit.min.x - 8, 416}, {pit.max.x + 8, 464}};
  static constexpr Vec2 raft_size = {56, 56};
  static constexpr Vec2 near_dock = {pit.max.x - 24, 140};  ///< Where the raft's middle rests.
  static constexpr Vec2 far_dock = {pit.min.x + 24, 140};
  static constexpr float hero_speed = 120;
  static constexpr float chaser_speed = 90;

  /// The tag of a floor.
  enum Floor : std::uint8_t { yard_floor = 1, bridge_floor, raft_floor };

  /// All but the raft.
  static std::vector<ColliderDef2> level();

  Horde();

  void update(Vec2 stick, float dt);

  const Scene2& scene() const { return scene_; }
  CharacterId hero() const { return hero_; }
  std::span<const CharacterId> crates() const { return crates_; }
  std::span<const CharacterId> chasers() const { return chasers_; }
  ColliderId raft() const { return raft_; }
  /// How often anyone fell into the pit.
  int falls() const { return falls_; }
  /// Whether this one touches the hero.
  bool bites(CharacterId chaser) const;

 private:
  struct Start {
    CharacterId id = {};
    Vec2 position = {};
  };

  CharacterId add(const CharacterSettings2& body, Vec2 position);
  Vec2 heading_from(Vec2 position) const;

  Scene2 scene_;
  std::vector<Start> starts_;
  ColliderId raft_;
  CharacterId hero_;
  std::vector<CharacterId> crates_;
  std::vector<CharacterId> chasers_;
  std::vector<Input2> inputs_;
  float clock_ = 0;
  int falls_ = 0;
};

}  // namespace sidle::samples
