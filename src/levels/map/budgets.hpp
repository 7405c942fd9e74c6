// The limits of a map. Templates, tiles and compression multiply what a file holds, so its size bounds nothing.
#pragma once

#include <cstdint>
#include <string>

#include <sidle/levels.hpp>

#include "levels/budget.hpp"

namespace sidle::levels {

/// The furthest that anything in a map may lie from its origin, in pixels or in cells.
inline constexpr double max_map_coordinate = 1e9;

/// The most cells across or down.
inline constexpr std::uint64_t max_map_side = 1'000'000;

inline Budget map_budget(const std::string& things, std::uint64_t limit) {
  return {"the map has more " + things, limit};
}

struct Budgets {
  Budget cells = map_budget("cells in its layers, counting the gaps between chunks,", max_map_cells);
  Budget decoded_cells = map_budget("cells", max_map_cells);  // chunks may overlap
  Budget layers = map_budget("layers", 1024);
  Budget objects = map_budget("objects", 250'000);
  Budget tile_kinds = map_budget("kinds of tile, counted in each layer,", 1'000'000);
  Budget points = map_budget("points in its shapes", 2'000'000);
  // A grid keeps eight flips of each.
  Budget tile_points = map_budget("points in the shapes of its solid tiles", 250'000);
  Budget polygon_steps = map_budget("steps in cutting up its polygons, which double back too often,", 100'000'000);
  Budget text = map_budget("bytes in its names, properties and copied shapes", std::uint64_t{1} << 28U);
  Budget elements = map_budget("elements", 1'000'000);
  Budget tilesets = map_budget("tilesets, with those of its templates,", 4096);
  Budget files = map_budget("files", 4096);
  Budget file_bytes = map_budget("bytes in its tilesets and templates", max_level_bytes);

  void take_text(const Properties& properties) {
    constexpr std::size_t bytes_of_an_entry = 96;
    for (const auto& [name, value] : properties) text.take(bytes_of_an_entry + name.size() + value.size());
  }
};

}  // namespace sidle::levels
