// What the 2D baselines take from a run: one layer of square-cornered tiles, and the size of the characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include <sidle/map.hpp>

#include "run.hpp"

namespace sidle::bench {

class TopDown {
 public:
  explicit TopDown(const cli::Run2& run) : dt(static_cast<float>(1 / run.tick_rate)) {
    const Result<Map> map = load_map(run.level);
    if (!map) throw std::runtime_error(map.error().message);
    const auto* grid = map->colliders.size() == 1 ? map->colliders[0].shape.get_if<TileGrid>() : nullptr;
    if (grid == nullptr || !grid->solid_outside() || run.character.gravity != 0) {
      throw std::runtime_error("this baseline takes only top-down runs in a plain map");
    }
    columns = grid->width();
    rows = grid->height();
    tile_size = grid->tile_size();
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) cells_.push_back(grid->tile({x, y}).id != 0 ? 1 : 0);
    }
    const auto* circle = run.character.shape.get_if<Circle2>();
    is_round = circle != nullptr;
    half_size = is_round ? Vec2{circle->radius, circle->radius} : run.character.shape.get_if<Box2>()->size / 2;
  }

  bool is_solid(int x, int y) const {
    const int index = y * columns + x;
    return x < 0 || y < 0 || x >= columns || y >= rows || cells_[static_cast<std::size_t>(index)] != 0;
  }

  float dt;
  int columns = 0;
  int rows = 0;
  Vec2 tile_size = {};
  Vec2 half_size = {};  // of a character's bounds
  bool is_round = false;

 private:
  std::vector<std::uint8_t> cells_;
};

}  // namespace sidle::bench
