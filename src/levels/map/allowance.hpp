// The limits of a map. Templates, tiles and compression multiply what a file holds, so its size bounds nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <sidle/levels.hpp>

#include "levels/refusal.hpp"

namespace sidle::levels {

/// The furthest that anything in a map may lie from its origin, in pixels or in cells.
inline constexpr double max_map_coordinate = 1e9;

/// The most cells across or down.
inline constexpr std::uint64_t max_map_side = 1'000'000;

/// How much of one thing a map may still have.
class Allowance {
 public:
  Allowance(std::string_view things, std::uint64_t limit) : things_(things), limit_(limit) {}

  /// Call it before making room.
  void take(std::uint64_t count) {
    if (count > limit_ - taken_) {
      throw Refusal("the map has more " + std::string(things_) + " than the limit of " + std::to_string(limit_));
    }
    taken_ += count;
  }

 private:
  std::string_view things_;
  std::uint64_t limit_;
  std::uint64_t taken_ = 0;
};

struct Allowances {
  Allowance cells = {"cells in its layers, counting the gaps between chunks,", max_map_cells};
  Allowance decoded_cells = {"cells", max_map_cells};  // chunks may overlap
  Allowance layers = {"layers", 1024};
  Allowance objects = {"objects", 250'000};
  Allowance tile_kinds = {"kinds of tile, counted in each layer,", 1'000'000};
  Allowance points = {"points in its shapes", 2'000'000};
  Allowance tile_points = {"points in the shapes of its solid tiles", 250'000};  // a grid keeps eight flips of each
  Allowance polygon_steps = {"steps in cutting up its polygons, which double back too often,", 100'000'000};
  Allowance text = {"bytes in its names, properties and copied shapes", std::uint64_t{1} << 28U};
  Allowance elements = {"elements", 1'000'000};
  Allowance tilesets = {"tilesets, with those of its templates,", 4096};
  Allowance files = {"files", 4096};
  Allowance file_bytes = {"bytes in its tilesets and templates", max_level_bytes};

  void take_text(const Properties& properties) {
    constexpr std::size_t bytes_of_an_entry = 96;
    for (const auto& [name, value] : properties) text.take(bytes_of_an_entry + name.size() + value.size());
  }
};

}  // namespace sidle::levels
