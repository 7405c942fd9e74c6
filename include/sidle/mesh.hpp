/// @file
/// Triangle meshes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <sidle/result.hpp>
#include <sidle/vec.hpp>

namespace sidle {

namespace detail {
struct Access;
struct MeshTree;
}  // namespace detail

/// The most triangles that one mesh may have.
inline constexpr std::size_t max_mesh_triangles = 50'000'000;

/// The three corners of a triangle, in the units of its mesh.
using Triangle = std::array<Vec3, 3>;

/// What a mesh is made from. It needs no clean-up: triangles may be degenerate, doubled, flipped or huge.
struct MeshDef {
  std::span<const Vec3> vertices = {};  ///< In the mesh's own units, which a collider's `scale` turns into world units.
  /// Three for each triangle. If there are none, each three vertices in a row are a triangle.
  std::span<const std::uint32_t> indices = {};
  /// None, or one for each triangle: any number that the game wants to get back in hits and contacts.
  std::span<const std::uint32_t> materials = {};
};

/// An immutable soup of two-sided triangles with its search tree. Copies are cheap and share the data.
/// As a trigger it has an inside if it is closed, which is when each edge lies along that of another triangle.
class Mesh {
 public:
  /// Copies the triangles and builds the tree. Any thread may call it.
  static Result<Mesh> create(const MeshDef& def);

  /// A mesh without triangles.
  Mesh() = default;

  /// How many triangles it was given.
  std::size_t triangle_count() const;
  /// A copy of the triangles, in the order in which they were given.
  std::vector<Triangle> triangles() const;
  /// The material of the triangle with this index; 0 if the mesh has no materials or no such triangle.
  std::uint32_t material(std::uint32_t triangle) const;
  /// The box around all triangles, in the mesh's own units.
  Bounds3 bounds() const;
  /// The heap memory that the copies share, in bytes.
  std::size_t memory_bytes() const;
  /// Whether another copy exists, as in a world or a snapshot. Whoever drops the last copy frees the memory, which
  /// takes a while for a large mesh. So a streaming thread keeps one, and drops it once this is false.
  bool is_shared() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::MeshTree> tree_;
};

}  // namespace sidle
