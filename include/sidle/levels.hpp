/// @file
/// Level files. Link `sidle::meshes` for `load_mesh`, `sidle::maps` for `load_map`, or `sidle::levels` for both.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string_view>

#include <sidle/map.hpp>
#include <sidle/mesh.hpp>
#include <sidle/read_file.hpp>
#include <sidle/result.hpp>

namespace sidle {

/// The most bytes that a level file may have. docs/maps.md and docs/meshes.md list the other limits.
inline constexpr std::size_t max_level_bytes = std::size_t{1} << 30U;

/// How to read a mesh file.
struct MeshOptions {
  /// Multiplies every coordinate: 0.01 for a file in centimetres and a game in metres.
  float scale = 1;
  /// The file has +z up, and is rotated so that +y is.
  bool z_up = false;
  /// If set, only the glTF nodes and the OBJ objects and groups for whose name this returns true collide.
  /// It gets the innermost name alone: the group's or else the object's; the node's or else its nearest ancestor's.
  std::function<bool(std::string_view name)> collides = {};
  /// The point of the file, in its own units and axes, that becomes (0, 0, 0). It is subtracted before anything is
  /// rounded to a float, so a level in map coordinates keeps its shape.
  std::array<double, 3> origin = {};
  /// A glTF file may read buffers from its own folder and below. If this is set, it may from this folder too.
  std::filesystem::path root = {};
  /// If set, it supplies every file, and the disk is not touched.
  FileReader read_file = {};
};

/// Reads an OBJ, glTF or GLB file as one mesh. A sound file without triangles gives an empty one.
/// A triangle's material is 0 if it has none. Otherwise it is the glTF material's index plus 1, or counts the OBJ
/// `usemtl` names from 1 in the order of their first use.
Result<Mesh> load_mesh(const std::filesystem::path& path, const MeshOptions& options = {});

/// The same for a file that is in memory already, as from an archive. `path` is not opened: it tells the format, names
/// the file in errors, and says which folder a glTF file's buffers are in. A bare name has none.
Result<Mesh> parse_mesh(std::string_view content, const std::filesystem::path& path, const MeshOptions& options = {});

}  // namespace sidle
