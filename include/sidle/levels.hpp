// Level files. Link `sidle::levels` to use these.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include <sidle/mesh.hpp>
#include <sidle/result.hpp>

namespace sidle {

/// How to read a mesh file.
struct MeshOptions {
  /// Multiplies every coordinate: 0.01 for a file in centimetres and a game in metres.
  float scale = 1;
  /// The file has +z up, and is turned so that +y is.
  bool z_up = false;
  /// If set, only the glTF nodes and the OBJ objects and groups for whose name this returns true collide.
  std::function<bool(std::string_view name)> collides = {};
};

/// Reads an OBJ, glTF or GLB file as one mesh.
Result<Mesh> load_mesh(const std::filesystem::path& path, const MeshOptions& options = {});

}  // namespace sidle
