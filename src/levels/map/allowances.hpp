// The limits of a map. Templates, tiles and compression multiply what a file holds, so its size bounds nothing.
#pragma once

#include <cstdint>
#include <string>

#include <sidle/levels.hpp>

#include "levels/allowance.hpp"

namespace sidle::levels {

/// The furthest that anything in a map may lie from its origin, in pixels or in cells.
inline constexpr double max_map_coordinate = 1e9;

/// The most cells across or down.
inline constexpr std::uint64_t max_map_side = 1'000'000;

inline Allowance map_allowance(const std::string& things, std::uint64_t limit) {
  return {"the map has more " + things, limit};
}

struct Allowances {
  Allowance cells = map_allowance("cells in its layers, counting the gaps between chunks,", max_map_cells);
  Allowance decoded_cells = map_allowance("cells", max_map_cells);  // chunks may overlap
  Allowance layers = map_allowance("layers", 1024);
  Allowance objects = map_allowance("objects", 250'000);
  Allowance tile_kinds = map_allowance("kinds of tile, counted in each layer,", 1'000'000);
  Allowance points = map_allowance("points in its shapes", 2'000'000);
  // A grid keeps eight flips of each.
  Allowance tile_points = map_allowance("points in the shapes of its solid tiles", 250'000);
  Allowance polygon_steps =
      map_allowance("steps in cutting up its polygons, which double back too often,", 100'000'000);
  Allowance text = map_allowance("bytes in its names, properties and copied shapes", std::uint64_t{1} << 28U);
  Allowance elements = map_allowance("elements", 1'000'000);
  Allowance tilesets = map_allowance("tilesets, with those of its templates,", 4096);
  Allowance files = map_allowance("files", 4096);
  Allowance file_bytes = map_allowance("bytes in its tilesets and templates", max_level_bytes);

  void take_text(const Properties& properties) {
    constexpr std::size_t bytes_of_an_entry = 96;
    for (const auto& [name, value] : properties) text.take(bytes_of_an_entry + name.size() + value.size());
  }
};

}  // namespace sidle::levels
