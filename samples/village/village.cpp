#include "village/village.hpp"

namespace sidle::samples::village {
namespace {

constexpr std::uint32_t player_mark = 1;
constexpr std::uint32_t villager_mark = 2;
constexpr std::uint32_t crate_mark = 3;
constexpr std::uint32_t ox_mark = 4;
constexpr int furrow = 6;               // cells
constexpr float least_patience = 0.4f;  // seconds

}  // namespace

Game::Game(const Map& map) : grid_(*walk_grid_of(map)), taken_(grid_) {
  const MapLayer& people = *map.layer("people");
  for (Cell cell; cell.y < map.height; ++cell.y) {
    for (cell.x = 0; cell.x < map.width; ++cell.x) {
      if (people.tile(cell).id == player_mark) taken_.place(player_, cell);
      if (people.tile(cell).id == villager_mark) taken_.place(villagers_.emplace_back().walker, cell);
      if (people.tile(cell).id == crate_mark) taken_.place(crates_.emplace_back(), cell);
      if (people.tile(cell).id != ox_mark) continue;
      oxen_.push_back({.path = {{{cell.x + furrow, cell.y}, cell}}});
      taken_.place(oxen_.back().walker, cell);
    }
  }
}

void Game::tick(Heading keys, float dt) {
  // A call ends on arrival. The next one spends the time that is left, so a held key walks on without a pause.
  GridStep last = step(grid_, taken_, player_pace, player_, keys, dt, crates_);
  for (; last.arrived; last = step(grid_, taken_, player_pace, player_, keys, 0, crates_)) ++steps_;
  refusal_ = last.refusal;

  for (Villager& villager : villagers_) wander(villager, dt);
  for (Ox& ox : oxen_) {
    if (follow(grid_, taken_, ox_pace, ox.walker, ox.path, ox.reached, dt).arrived) ox.reached = 0;
  }
}

void Game::wander(Villager& villager, float dt) {
  // The standard fixes the bits of an engine, but not those of a distribution.
  const auto roll = [&] { return static_cast<int>(dice_() % 3); };
  villager.patience -= dt;
  if (villager.patience <= 0) {
    const bool rests = villager.heading != Heading{};
    villager.heading = rests ? Heading{} : Heading{roll() - 1, roll() - 1};
    villager.patience = least_patience * static_cast<float>(1 + roll());
  }
  for (float time = dt; step(grid_, taken_, villager_pace, villager.walker, villager.heading, time).arrived;) time = 0;
}

}  // namespace sidle::samples::village
