// Random towns with every feature of the grid walker, held against its laws.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <sidle/grid_walker.hpp>

#include "support/allocations.hpp"
#include "support/dice.hpp"

namespace sidle::test {
namespace {

constexpr int town_side = 10;
constexpr int town_floors = 3;
constexpr int town_groups = 3;
constexpr std::array<Heading, 4> axes = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

int roll(Dice& dice, int count) { return static_cast<int>(dice.below(static_cast<std::size_t>(count))); }

struct Citizen {
  GridWalker walker = {};
  GridWalkerSettings pace = {};
  Heading keys = {};
  std::vector<Cell> path = {};  // with none it goes by its keys
  std::size_t reached = 0;
};

WalkTile random_walk_tile(Dice& dice, int floor) {
  const int kind = roll(dice, 40);
  WalkTile tile;
  if (kind < 2) tile.solid = kind == 0 ? 1 : 2;
  if (kind == 2 || kind == 3) tile.closed = static_cast<std::uint8_t>(roll(dice, 256));
  if (kind == 4 || kind == 5) tile.ledge = axes[dice.below(4)];
  if (kind >= 5 && kind < 9) tile.stairs = (floor + 1 + roll(dice, town_floors - 1)) % town_floors;
  return tile;
}

struct Town {
  WalkGrid grid = *WalkGrid::create({.width = town_side, .height = town_side, .floors = town_floors});
  Reservations taken{grid, town_groups};
  std::vector<Citizen> citizens;
  std::vector<GridWalker> crates;

  Town(Dice& dice, std::size_t people) : citizens(people), crates(20) {
    for (int i = 0; i < town_side * town_side * town_floors; ++i) {
      const int floor = i / (town_side * town_side);
      if (roll(dice, 20) > 0)
        grid.set_tile({i % town_side, i / town_side % town_side}, random_walk_tile(dice, floor), floor);
    }
    for (Citizen& citizen : citizens) {
      citizen.pace = {
          .speed = dice.between(2, 9), .diagonals = roll(dice, 4) > 0, .mask = roll(dice, 2) ? 1 : all_layers};
      put_somewhere(dice, citizen.walker);
    }
    for (GridWalker& crate : crates) put_somewhere(dice, crate);
    for (std::size_t i = 0; i < people; i += 2) line_up(dice, citizens[i], crates[i]);
  }

  // Chance alone would seldom put a crate between a walker and a ledge.
  void line_up(Dice& dice, Citizen& citizen, GridWalker& crate) {
    const GridWalker& pusher = citizen.walker;
    citizen.keys = {1, 0};
    if (!taken.place(crate, {pusher.cell.x + pusher.body.width, pusher.cell.y}, pusher.floor)) return;
    if (roll(dice, 2) == 0)
      grid.set_tile({crate.cell.x + crate.body.width, crate.cell.y}, {.ledge = {1, 0}}, crate.floor);
  }

  void put_somewhere(Dice& dice, GridWalker& walker) {
    const auto side = [&] { return roll(dice, 4) == 0 ? 2 + roll(dice, 5) / 4 : 1; };
    for (bool is_placed = false; !is_placed;) {
      const GridBody body = {side(), side(), static_cast<std::uint32_t>(roll(dice, 1 << town_groups))};
      const Cell cell = {roll(dice, town_side), roll(dice, town_side)};
      is_placed = taken.place(walker, cell, roll(dice, town_floors), body);
    }
  }

  static void decide(Dice& dice, Citizen& citizen) {
    citizen.keys = {roll(dice, 3) - 1, roll(dice, 3) - 1};
    citizen.path.clear();
    citizen.reached = 0;
    Cell at = citizen.walker.target;
    for (int corners = roll(dice, 2) * 4; corners > 0; --corners) {
      Heading way = axes[dice.below(4)];
      if (citizen.pace.diagonals && roll(dice, 3) == 0) way = {way.x + way.y, way.y - way.x};
      const int length = 1 + roll(dice, 3);
      if (citizen.path.empty()) citizen.path.push_back(at);
      citizen.path.push_back(at = {at.x + length * way.x, at.y + length * way.y});
    }
  }

  GridStep call(Citizen& it, float dt) {
    if (it.path.empty()) return step(grid, taken, it.pace, it.walker, it.keys, dt, crates);
    return follow(grid, taken, it.pace, it.walker, it.path, it.reached, dt, crates);
  }

  void spend(Citizen& citizen, float dt) {
    while (call(citizen, dt).arrived) dt = 0;
  }

  std::vector<GridWalker> everyone() const {
    std::vector<GridWalker> all = crates;
    for (const Citizen& citizen : citizens) all.push_back(citizen.walker);
    return all;
  }
};

template <class Visit>
void for_body_at(const GridWalker& walker, Cell at, const Visit& visit) {
  for (int i = 0; i < walker.body.width * walker.body.height; ++i) {
    visit(Cell{at.x + i % walker.body.width, at.y + i / walker.body.width});
  }
}

Heading way_of(const GridWalker& walker) {
  return {std::clamp(walker.target.x - walker.cell.x, -1, 1), std::clamp(walker.target.y - walker.cell.y, -1, 1)};
}

// Exactly the cells that walkers stand in, enter, leave or hop over are reserved, and none by two of one group.
bool has_one_owner_for_each_cell(const Town& town) {
  std::array<std::uint32_t, std::size_t{town_side}* town_side* town_floors> held = {};
  const auto index = [](Cell cell, int floor) {
    return static_cast<std::size_t>(floor * town_side + cell.y) * town_side + static_cast<std::size_t>(cell.x);
  };
  for (const GridWalker& walker : town.everyone()) {
    std::vector<std::size_t> own;
    for (Cell at = walker.cell;; at = {at.x + way_of(walker).x, at.y + way_of(walker).y}) {
      for_body_at(walker, at, [&](Cell cell) {
        own.insert(own.end(), {index(cell, walker.floor), index(cell, walker.target_floor)});
      });
      if (at == walker.target) break;
    }
    if (std::any_of(own.begin(), own.end(), [&](std::size_t i) { return held.at(i) & walker.body.groups; }))
      return false;
    for (const std::size_t i : own) held[i] |= walker.body.groups;
  }
  for (int i = 0; i < town_side * town_side * town_floors; ++i) {
    const Cell cell = {i % town_side, i / town_side % town_side};
    const int floor = i / (town_side * town_side);
    if (town.taken.is_reserved(cell, floor) != (held[index(cell, floor)] != 0)) return false;
  }
  return true;
}

// One that passes a corner aslant dips half a cell into it on each axis. Two that crossed would overlap by more.
bool keeps_its_distance(const Town& town, const GridWalker& a) {
  const std::vector<GridWalker> all = town.everyone();
  const auto is_met = [&](const GridWalker& b) {
    const auto is_on = [&](int floor) { return floor == b.floor || floor == b.target_floor; };
    if ((a.body.groups & b.body.groups) == 0 || !(is_on(a.floor) || is_on(a.target_floor))) return false;
    const Vec2 gap = position_of(town.grid, a) - position_of(town.grid, b);
    const float across = static_cast<float>(a.body.width + b.body.width) / 2 - std::abs(gap.x);
    const float down = static_cast<float>(a.body.height + b.body.height) / 2 - std::abs(gap.y);
    return std::min(across, down) > 0.501f;
  };
  return std::count_if(all.begin(), all.end(), is_met) == (a.body.groups != 0 ? 1 : 0);
}

// Of a walker that has just set out.
bool obeys_the_tiles(const WalkGrid& grid, const GridWalker& walker, std::uint32_t mask) {
  const Heading way = way_of(walker);
  const std::uint8_t entered = side_bit({-way.x, -way.y}) | side_bit({-way.x, 0}) | side_bit({0, -way.y});
  bool obeys = true;
  for_body_at(walker, walker.target, [&](Cell cell) {
    const WalkTile tile = grid.tile(cell, walker.target_floor);
    const bool was_under = walker.floor == walker.target_floor && cell.x >= walker.cell.x && cell.y >= walker.cell.y &&
                           cell.x < walker.cell.x + walker.body.width && cell.y < walker.cell.y + walker.body.height;
    obeys =
        obeys && (tile.closed & entered) == 0 && (was_under || ((tile.solid & mask) == 0 && tile.ledge == Heading{}));
  });
  return obeys;
}

auto state_of(const GridWalker& it) {
  return std::tuple(it.cell.x, it.cell.y, it.floor, it.target.x, it.target.y, it.target_floor, it.pushing);
}

using Seen = std::map<std::string, int>;

void note_step(Seen& seen, const GridWalker& walker, const std::string& who) {
  const std::string name = (walker.body.width * walker.body.height > 1 ? "large " : "small ") + who;
  if (walker.is_hopping()) ++seen[name + " hops"];
  if (walker.floor != walker.target_floor) ++seen[name + " takes stairs"];
  if (walker.floor > 0) ++seen[name + " upstairs"];
}

void play_turn(Town& town, Citizen& citizen, float dt, Seen& seen) {
  GridStep report;
  const int pushed_before = citizen.walker.pushing;
  ASSERT_EQ(allocations_in([&] { report = town.call(citizen, dt); }), 0U);
  ASSERT_NE(report.refusal, GridRefusal::bad_call);
  if (report.started && citizen.walker.is_moving()) {
    ASSERT_TRUE(obeys_the_tiles(town.grid, citizen.walker, citizen.pace.mask));
    note_step(seen, citizen.walker, citizen.path.empty() ? "walker" : "follower");
  }
  if (citizen.walker.pushing != -1 && pushed_before == -1) {
    const GridWalker& crate = town.crates[static_cast<std::size_t>(citizen.walker.pushing)];
    ASSERT_TRUE(obeys_the_tiles(town.grid, crate, citizen.pace.mask));
    note_step(seen, crate, "crate");
  }
  ASSERT_TRUE(keeps_its_distance(town, citizen.walker));
}

void play_town(Town& town, Dice dice, int ticks, Seen& seen) {
  for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
    for (Citizen& citizen : town.citizens) {
      if (roll(dice, 100) == 0 && citizen.walker.pushing == -1) {
        town.put_somewhere(dice, citizen.walker);
        Town::decide(dice, citizen);
      }
      if (roll(dice, 8) == 0) Town::decide(dice, citizen);
      play_turn(town, citizen, dice.between(0, 0.15f), seen);
    }
    ASSERT_TRUE(has_one_owner_for_each_cell(town)) << "tick " << tick;
  }
}

TEST(WalkLaws, WalkersKeepApartObeyTheTilesAndGoOnAlikeFromACopy) {
  Seen seen;
  for (std::uint32_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Town town(dice, 14);
    play_town(town, dice, 80, seen);
    const Town saved = town;
    play_town(town, Dice(~seed), 40, seen);
    const std::vector<GridWalker> first = town.everyone();
    town = saved;
    play_town(town, Dice(~seed), 40, seen);
    const std::vector<GridWalker> second = town.everyone();
    for (std::size_t i = 0; i < first.size(); ++i) {
      ASSERT_EQ(state_of(first[i]), state_of(second[i]));
      ASSERT_EQ(first[i].progress, second[i].progress);
    }
  }
  EXPECT_EQ(seen.size(), 2U * 3U * 3U) << "each size, role and feature must meet: " << testing::PrintToString(seen);
}

TEST(WalkLaws, AWalkerAndItsCratesGetAsFarAtAnyTickRate) {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    Town slow(dice, 1);
    if (seed % 2 == 0) Town::decide(dice, slow.citizens[0]);
    Town fast = slow;
    slow.spend(slow.citizens[0], 1);
    for (int tick = 0; tick < 64; ++tick) fast.spend(fast.citizens[0], 1.f / 64);
    const std::vector<GridWalker> once = slow.everyone();
    const std::vector<GridWalker> often = fast.everyone();
    for (std::size_t i = 0; i < once.size(); ++i) {
      ASSERT_EQ(state_of(once[i]), state_of(often[i])) << seed;
      ASSERT_NEAR(once[i].progress, often[i].progress, 0.001f) << seed;
    }
  }
}

}  // namespace
}  // namespace sidle::test
