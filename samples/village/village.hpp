// Cell-by-cell walking, as in a JRPG: a player and some villagers who share one set of reservations.
#pragma once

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

class Game {
 public:
  static constexpr GridWalkerSettings player_pace = {.speed = 5};
  static constexpr GridWalkerSettings villager_pace = {.speed = 2};

  /// The map needs a `collision` layer, and a `people` layer with 1 where the player starts and 2 for each villager.
  explicit Game(const Map& map);

  void tick(Heading keys, float dt);

  const GridWalker& player() const { return player_; }
  std::span<const Villager> villagers() const { return villagers_; }
  /// In pixels.
  Vec2 position(const GridWalker& walker) const { return position_of(walls_, walker); }
  int steps() const { return steps_; }
  /// Why the keys of the last tick led nowhere.
  GridRefusal refusal() const { return refusal_; }

 private:
  void wander(Villager& villager, float dt);

  TileGrid walls_;
  Reservations taken_;
  GridWalker player_;
  std::vector<Villager> villagers_;
  std::minstd_rand dice_;
  int steps_ = 0;
  GridRefusal refusal_ = GridRefusal::none;
};

}  // namespace sidle::samples::village
