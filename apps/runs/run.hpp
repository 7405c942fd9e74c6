// Run files: a level, characters, and their inputs over time. docs/command-line.md describes the format.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <variant>
#include <vector>

#include <sidle/character.hpp>

#include "platform.hpp"

namespace sidle::cli {

/// A change of one character's input, which first acts on the step from `tick` to the next.
template <int D>
struct InputRow {
  std::uint32_t tick = 0;
  std::uint32_t character = 0;
  Vec<D> move = {};   ///< Holds until the character's next row.
  float jump = 0;     ///< Acts once.
  bool drop = false;  ///< Acts once, and only on a one-way surface.
};

template <int D>
struct Run {
  std::filesystem::path level = {};  ///< As seen from the working folder.
  double tick_rate = 60;             ///< Ticks a second.
  std::uint32_t ticks = 0;
  CharacterSettings<D> character = {};
  Vec<D> up = CharacterState<D>{}.up;
  std::vector<Vec<D>> spawns = {};
  std::vector<InputRow<D>> inputs = {};  ///< Sorted by tick.
  std::vector<Platform<D>> platforms = {};
  bool characters_collide = false;
  std::array<double, 3> origin = {};  ///< The point of a mesh that becomes (0, 0, 0).

  std::uint64_t moves() const { return std::uint64_t{ticks} * spawns.size(); }
};

using Run2 = Run<2>;
using Run3 = Run<3>;

/// The first spawn decides the dimension. Throws a `Failure` that names the file, the field and the cause.
std::variant<Run2, Run3> read_run(const std::filesystem::path& path);

}  // namespace sidle::cli
