// What a large tile grid costs.
#include <cstdint>
#include <cstdio>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "stopwatch.hpp"

int main() {
  using namespace sidle;
  constexpr int side = 4096;
  constexpr std::size_t kinds = 1000;
  std::vector<std::uint32_t> cells(std::size_t{side} * side);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<std::uint32_t>(i % kinds);

  const bench::Stopwatch stopwatch;
  const TileGrid grid = *TileGrid::create({.width = side, .height = side, .cells = cells});
  std::printf("{\"build_ms\":%.1f,\"bytes_per_cell\":%.2f}\n", stopwatch.seconds() * 1e3,
              static_cast<double>(grid.memory_bytes()) / static_cast<double>(cells.size()));
}
