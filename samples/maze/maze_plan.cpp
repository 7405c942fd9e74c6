#include "maze/maze_plan.hpp"

#include <cstddef>
#include <random>

namespace sidle::samples {
namespace {

std::uint32_t& tile_at(MazePlan& plan, Cell cell) {
  const int index = cell.y * plan.size + cell.x;
  return plan.tiles[static_cast<std::size_t>(index)];
}

std::vector<Cell> closed_rooms_beside(MazePlan& plan, Cell room) {
  std::vector<Cell> closed;
  for (const Cell offset : {Cell{2, 0}, Cell{0, 2}, Cell{-2, 0}, Cell{0, -2}}) {
    const Cell next = {room.x + offset.x, room.y + offset.y};
    const bool is_inside = next.x > 0 && next.y > 0 && next.x < plan.size && next.y < plan.size;
    if (is_inside && tile_at(plan, next) == MazePlan::wall) closed.push_back(next);
  }
  return closed;
}

}  // namespace

MazePlan plan_maze(std::uint32_t seed, int rooms) {
  MazePlan plan = {.size = 2 * rooms + 1};
  plan.tiles.assign(static_cast<std::size_t>(plan.size) * static_cast<std::size_t>(plan.size), MazePlan::wall);

  // The standard fixes this engine's numbers, but not those of its distributions or of `std::shuffle`.
  std::mt19937 random(seed);
  std::vector<Cell> trail = {{1, 1}};
  while (!trail.empty()) {
    const Cell room = trail.back();
    tile_at(plan, room) = MazePlan::open;
    const std::vector<Cell> closed = closed_rooms_beside(plan, room);
    if (closed.empty()) {
      if (trail.size() > plan.way.size()) plan.way = trail;
      trail.pop_back();
    } else {
      const Cell next = closed[random() % closed.size()];
      tile_at(plan, {(room.x + next.x) / 2, (room.y + next.y) / 2}) = MazePlan::open;
      trail.push_back(next);
    }
  }
  return plan;
}

}  // namespace sidle::samples
