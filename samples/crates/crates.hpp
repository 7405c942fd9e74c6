// A yard, seen from above, in which crates fly about among blocks that nothing displaces.
#pragma once

#include <random>
#include <span>
#include <vector>

#include "crates/crate.hpp"

namespace sidle::samples {

/// Lengths are in pixels. The collision is all in `move_crates`.
class Crates {
 public:
  static constexpr Vec2 yard = {960, 600};
  static constexpr float player_speed = 240;
  static constexpr float slow_speed = 140;
  /// Further than a crate and a wall together in each sixtieth of a second.
  static constexpr float fast_speed = 3600;

  Crates();

  void update(Vec2 stick, float dt);

  /// The player, and then all other crates, blocks and walls, in an order that never changes.
  std::span<const Crate> all() const { return crates_; }
  const Crate& player() const { return crates_.front(); }
  /// How many crates have come back at a free spot, one update after they were squeezed between immovables.
  int crushed() const { return crushed_; }

 private:
  float random_share();
  void drop(Crate& crate);
  void fling(Crate& crate);

  std::vector<Crate> crates_;
  std::mt19937 random_{7};
  float seconds_to_turn_;
  int crushed_ = 0;
};

}  // namespace sidle::samples
