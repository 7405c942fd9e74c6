// What a large tile grid and a large height field cost.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

#include <sidle/height_field.hpp>
#include <sidle/tile_grid.hpp>

#include "stopwatch.hpp"

namespace {

using namespace sidle;

constexpr int side = 4096;
constexpr std::size_t count = std::size_t{side} * side;

template <class Create>
void print_cost(const char* name, const Create& create) {
  const bench::Stopwatch stopwatch;
  const auto made = create();
  std::printf("{\"%s_ms\":%.1f,\"%s_bytes\":%.2f}\n", name, stopwatch.seconds() * 1e3, name,
              static_cast<double>(made->memory_bytes()) / count);
}

}  // namespace

int main() {
  constexpr std::size_t kinds = 1000;
  std::vector<std::uint32_t> cells(count);
  for (std::size_t i = 0; i < count; ++i) cells[i] = static_cast<std::uint32_t>(i % kinds);
  print_cost("tiles", [&] { return TileGrid::create({.width = side, .height = side, .cells = cells}); });

  std::vector<float> waves(side);
  for (std::size_t i = 0; i < side; ++i) waves[i] = 5 * std::sin(static_cast<float>(i) / 20);
  std::vector<float> heights(count);
  for (std::size_t i = 0; i < count; ++i) heights[i] = waves[i % side] + waves[i / side];
  print_cost("heights", [&] { return HeightField::create({.columns = side, .rows = side, .heights = heights}); });
}
