// The limits of a map. Templates, classes, tiles and compression multiply what a file holds, so all that they make is
// counted against the data that is really there.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <sidle/levels.hpp>

#include "levels/budget.hpp"
#include "levels/reading.hpp"

namespace sidle::levels {

/// The furthest that anything in a map may lie from its origin, in pixels or in cells.
inline constexpr double max_map_coordinate = 1e9;

/// The most cells across or down.
inline constexpr std::uint64_t max_map_side = 1'000'000;

inline Budget map_budget(const std::string& things, std::uint64_t limit) {
  return {"the map has more " + things, limit};
}

struct Budgets {
  static constexpr std::uint64_t memory_for_a_byte = 64;
  static constexpr std::uint64_t bytes_of_an_item = 32;  // the least that an editor writes for an object or a chunk
  static constexpr std::uint64_t memory_of_a_property = 112;

  Budget memory = {"its tiles, shapes and properties take more memory", std::uint64_t{40} << 20U,
                   " bytes for the data that it holds"};
  Budget cells = map_budget("cells in the data of its layers", max_map_cells);
  Budget layers = map_budget("layers", 1024);
  Budget objects = map_budget("objects", 250'000);
  Budget tile_kinds = map_budget("kinds of tile, counted in each layer,", 1'000'000);
  Budget points = map_budget("points in its shapes", 2'000'000);
  // A grid keeps eight flips of each.
  Budget tile_points = map_budget("points in the shapes of its solid tiles", 250'000);
  Budget polygon_steps = map_budget("steps in cutting up its polygons, which double back too often,", 100'000'000);
  Budget ladder_steps = map_budget("shapes heaped on the tops of its ladders", 100'000);
  Budget elements = map_budget("elements", 1'000'000);
  Budget tilesets = map_budget("tilesets, with those of its templates,", 4096);
  Budget files = map_budget("files", 4096);
  Budget file_bytes = map_budget("bytes in its tilesets and templates", max_level_bytes);
  Reading reading = Reading();

  /// Raises the limit on memory for these bytes of cells or points.
  void earn(std::uint64_t bytes) { memory.raise(bytes * memory_for_a_byte); }
  /// The same for objects, chunks or tiles that are listed one by one.
  void earn_items(std::uint64_t count) { earn(count * bytes_of_an_item); }
  /// The same for a name or a property, which may be copied twice.
  void earn_text(std::uint64_t bytes) { memory.raise(2 * (memory_of_a_property + bytes)); }

  void take_property(std::string_view name, std::string_view value) {
    memory.take(memory_of_a_property + name.size() + value.size());
  }
  void take_properties(const Properties& properties) {
    for (const auto& [name, value] : properties) take_property(name, value);
  }
};

}  // namespace sidle::levels
