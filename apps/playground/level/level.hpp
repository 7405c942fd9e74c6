// A user's level, read from its file and made ready to walk in.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sample.hpp"

namespace sidle::playground {

/// What a file does not say. What is left open is guessed.
struct LevelOptions {
  std::optional<float> scale = {};  ///< Of a mesh: metres in one of its units.
  std::optional<bool> z_up = {};
  std::optional<bool> side_view = {};  ///< Of a map.
  std::string ldtk_level = {};
  std::vector<std::string> solid_layers = {};
  std::array<double, 3> origin = {};  ///< Of a mesh, as in `MeshOptions`.
  std::filesystem::path root = {};    ///< Of a mesh, as in `MeshOptions`.
};

/// What the panel says of a level, and offers to change.
struct LevelFacts {
  bool is_map = false;
  LevelOptions options = {};  ///< With the guesses filled in.
  std::vector<std::string> ldtk_levels = {};
  std::vector<std::string> optional_layers = {};  ///< Those that are solid only if `solid_layers` names them.
  std::vector<std::string> warnings = {};
};

template <int D>
struct Level {
  std::vector<samples::Prop<D>> scenery = {};
  std::vector<ColliderDef<D>> colliders = {};
  World<D> world = {};  ///< Of the same colliders, to look for a start in.
  Bounds<D> bounds = {};
  Bounds<D> core = {};  ///< Where most of the detail is, without a vast ground plane or a far backdrop.
  CharacterSettings<D> character = {};
  MotorSettings motor = {};
  std::optional<Vec<D>> marked_start = {};
  LevelFacts facts = {};
};

using AnyLevel = std::variant<Level<2>, Level<3>>;

/// Reads a mesh or a map, as the file's extension says.
Result<AnyLevel> read_level(const std::filesystem::path& path, const LevelOptions& options);

}  // namespace sidle::playground
