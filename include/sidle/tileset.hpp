/// @file
/// What a map's tiles look like, and their properties.
#pragma once

#include <filesystem>
#include <string>

namespace sidle {

/// A set of tiles of a Tiled map or an LDtk project. sidle never opens its images.
struct Tileset {
  std::string name = {};  ///< As in the editor.
};

}  // namespace sidle
