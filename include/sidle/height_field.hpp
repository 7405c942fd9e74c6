/// @file
/// Terrain from a grid of heights.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <sidle/mesh.hpp>
#include <sidle/result.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// The most samples that a height field may have along x, and along z. A larger terrain is several fields.
inline constexpr std::int32_t max_height_field_side = 4097;

/// What a height field is made from. The sample in column `x` of row `z` lies at `x * spacing_x` and `z * spacing_z`.
/// Between the samples are `(columns - 1) * (rows - 1)` cells, which are numbered row by row too.
struct HeightFieldDef {
  std::int32_t columns = 0;                  ///< Samples along x; at least 2.
  std::int32_t rows = 0;                     ///< Samples along z; at least 2.
  float spacing_x = 1;                       ///< From column to column, in world units.
  float spacing_z = 1;                       ///< From row to row, in world units.
  std::span<const float> heights = {};       ///< The y of each sample in world units, row by row.
  std::span<const std::uint8_t> holes = {};  ///< None, or one for each cell: any number but 0 leaves the cell out.
  /// None, or one for each cell: any number that the game wants to get back in hits and contacts.
  std::span<const std::uint8_t> materials = {};
};

/// An immutable terrain. It collides exactly as a `Mesh` of its `triangles` would, so it is a sheet with nothing solid
/// under it, but takes about 5 bytes a sample. Copies are cheap and share the data.
///
/// Cell `n` is cut from its min corner to its max corner. Triangle `2n` is the half towards +z, and `2n + 1` the other.
class HeightField {
 public:
  /// Copies the samples and builds the search tree. Any thread may call it.
  static Result<HeightField> create(const HeightFieldDef& def);

  /// A field without samples.
  HeightField() = default;

  /// What it was made from. The spans last as long as any copy of the field.
  HeightFieldDef def() const;
  /// The triangles of the cells that are not holes, in the order of their indices. They face up.
  std::vector<Triangle> triangles() const;
  /// The box around those triangles, in the field's own units.
  Bounds3 bounds() const;
  /// The heap memory that the copies share, in bytes.
  std::size_t memory_bytes() const;
  /// As `Mesh::is_shared`.
  bool is_shared() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::MeshTree> tree_;
};

}  // namespace sidle
