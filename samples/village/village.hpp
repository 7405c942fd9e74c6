// Cell-by-cell walking, as in a JRPG: a player, villagers, crates and an ox, who share one set of reservations.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle::samples::village {

struct Villager {
  GridWalker walker = {};
  Heading heading = {};
  float patience = 0;  ///< The seconds until it makes up its mind again.
};

/// It covers four cells, and plods to and fro.
struct Ox {
  GridWalker walker = {.body = {.width = 2, .height = 2}};
  std::array<Cell, 2> path = {};
  std::size_t reached = 0;
};

class Game {
 public:
  static constexpr GridWalkerSettings player_pace = {.speed = 5};
  static constexpr GridWalkerSettings villager_pace = {.speed = 2};
  static constexpr GridWalkerSettings ox_pace = {.speed = 1};

  /// The map needs a `people` layer, with 1 where the player starts, 2 for a villager, 3 for a crate and 4 for an ox.
  explicit Game(const Map& map);

  void tick(Heading keys, float dt);

  const GridWalker& player() const { return player_; }
  std::span<const Villager> villagers() const { return villagers_; }
  std::span<const GridWalker> crates() const { return crates_; }
  std::span<const Ox> oxen() const { return oxen_; }
  /// In pixels.
  Vec2 position(const GridWalker& walker) const { return position_of(grid_, walker); }
  int steps() const { return steps_; }
  /// Why the keys of the last tick led nowhere.
  GridRefusal refusal() const { return refusal_; }

 private:
  void wander(Villager& villager, float dt);

  WalkGrid grid_;
  Reservations taken_;
  GridWalker player_;
  std::vector<Villager> villagers_;
  std::vector<GridWalker> crates_;
  std::vector<Ox> oxen_;
  std::minstd_rand dice_;
  int steps_ = 0;
  GridRefusal refusal_ = GridRefusal::none;
};

}  // namespace sidle::samples::village
