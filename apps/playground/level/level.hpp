// What the user says of a level, and what is known of it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sidle::playground {

/// What a file does not say. What is left open is guessed.
struct LevelOptions {
  std::optional<float> scale = {};  ///< Of a mesh: metres in one of its units.
  std::optional<bool> z_up = {};
  std::optional<bool> side_view = {};  ///< Of a map.
  std::string first_level = {};        ///< Of a world: where to start.
  std::vector<std::string> solid_layers = {};
  std::array<double, 3> origin = {};  ///< Of a mesh, as in `MeshOptions`.
  std::filesystem::path root = {};    ///< Of a mesh, as in `MeshOptions`.
};

/// What the panel says of a level, and offers to change.
struct LevelFacts {
  bool is_map = false;
  LevelOptions options = {};  ///< With the guesses filled in.
  std::vector<std::string> warnings = {};
};

}  // namespace sidle::playground
