// Two rooms, seen from above: a heavy hero and some crates in one, and a thousand chasers behind the door.
#pragma once

#include <span>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle::samples {

/// Lengths are in pixels. Everyone is a character with a mass; a crate is one that never gets an input.
class Horde {
 public:
  static constexpr Vec2 yard = {960, 600};
  static constexpr Vec2 door = {560, 300};
  static constexpr float door_width = 96;
  static constexpr float hero_speed = 120;
  static constexpr float chaser_speed = 90;

  static std::vector<ColliderDef2> level();

  Horde();

  void update(Vec2 stick, float dt);

  const Scene2& scene() const { return scene_; }
  CharacterId hero() const { return hero_; }
  std::span<const CharacterId> crates() const { return crates_; }
  std::span<const CharacterId> chasers() const { return chasers_; }
  /// Whether this one touches the hero.
  bool bites(CharacterId chaser) const;

 private:
  Vec2 heading_from(Vec2 position) const;

  Scene2 scene_;
  CharacterId hero_;
  std::vector<CharacterId> crates_;
  std::vector<CharacterId> chasers_;
  std::vector<Input2> inputs_;
};

}  // namespace sidle::samples
