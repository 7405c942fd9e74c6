#include "levels/map/world/neighbours.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "geometry/bounds.hpp"
#include "levels/budget.hpp"

namespace sidle::levels {
namespace {

// Of two levels whose bounds meet.
bool are_neighbours(const WorldLevel& a, const WorldLevel& b) {
  if (a.world != b.world) return false;
  const Vec2 shared = detail::lower(a.bounds.max, b.bounds.max) - detail::upper(a.bounds.min, b.bounds.min);
  return a.depth == b.depth || (std::abs(std::int64_t{a.depth} - b.depth) == 1 && shared.x > 0 && shared.y > 0);
}

}  // namespace

// A sweep from left to right.
void find_neighbours(std::vector<WorldLevel>& levels) {
  struct Room {
    Bounds2 bounds;
    std::size_t index;
  };
  std::vector<Room> rooms;
  rooms.reserve(levels.size());
  for (const WorldLevel& level : levels) rooms.push_back({level.bounds, rooms.size()});
  std::sort(rooms.begin(), rooms.end(), [](const Room& a, const Room& b) { return a.bounds.min.x < b.bounds.min.x; });
  Budget pairs("the world has more pairs of neighbours", 1'000'000);
  for (auto a = rooms.begin(); a != rooms.end(); ++a) {
    for (auto b = a + 1; b != rooms.end() && b->bounds.min.x <= a->bounds.max.x; ++b) {
      if (!detail::meet(a->bounds, b->bounds) || !are_neighbours(levels[a->index], levels[b->index])) continue;
      pairs.take(1);
      levels[a->index].neighbours.push_back(b->index);
      levels[b->index].neighbours.push_back(a->index);
    }
  }
  for (WorldLevel& level : levels) std::sort(level.neighbours.begin(), level.neighbours.end());
}

}  // namespace sidle::levels
