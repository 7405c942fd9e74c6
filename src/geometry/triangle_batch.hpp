// The triangles around a capsule, and how each of them lies to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>

#include <sidle/mesh.hpp>
#include <sidle/vec.hpp>

namespace sidle::detail {

/// A triangle that may be thickened on all sides. A sphere is one whose corners coincide, and a capsule one whose
/// corners lie in a line, so one kernel measures every kind of collider.
struct LocalFacet {
  Triangle corners = {};
  float thickness = 0;         // added on every side
  std::uint32_t collider = 0;  // the index of its collider
  std::uint32_t triangle = 0;  // its index in that collider's mesh
};

/// A facet as seen from a capsule that stands along y.
struct Nearby {
  LocalFacet facet = {};
  Vec3 normal = {};   // from the facet's closest point towards the capsule's axis
  float gap = 0;      // the distance between facet and capsule; negative in an overlap
  float height = 0;   // y of the closest point
  float face_up = 0;  // y of the face's own normal, on the capsule's side; on an edge it differs from normal.y
  /// The closest point can slide this far, squared, and stay on its flat face. Negative on an edge or a thick facet.
  float to_edge_squared = -1;

  bool on_face() const { return to_edge_squared >= 0; }
};

/// Nearest first. Ties go by value, so that the order in which a level was built changes nothing.
inline bool is_nearer(const Nearby& a, const Nearby& b) {
  if (a.gap != b.gap) return a.gap < b.gap;
  if (a.normal.y != b.normal.y) return a.normal.y > b.normal.y;
  if (a.face_up != b.face_up) return a.face_up > b.face_up;
  for (std::size_t i = 0; i < 3; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const float p = a.facet.corners[i][axis];
      const float q = b.facet.corners[i][axis];
      if (p != q) return p < q;
    }
  }
  return std::tie(a.facet.thickness, a.facet.collider, a.facet.triangle) <
         std::tie(b.facet.thickness, b.facet.collider, b.facet.triangle);
}

/// Facets with their measurements, one column for each number, so that a vector holds the same number of several.
/// It lives on the stack and is not cleared, so the rows from `size` on may hold anything.
struct alignas(32) TriangleBatch {
  static constexpr std::size_t capacity = 192;
  static constexpr std::size_t spill = 8;  // a kernel may write a whole vector from any row on

  template <class T>
  using Column = std::array<T, capacity + spill>;
  using VecColumns = std::array<Column<float>, 3>;  // by axis

  std::array<VecColumns, 3> corner;
  Column<float> thickness;
  Column<std::uint32_t> collider;
  Column<std::uint32_t> triangle;

  VecColumns normal;
  Column<float> gap;
  Column<float> height;
  Column<float> face_up;
  Column<float> to_edge_squared;
  Column<float> exposed_gap;  // the gap, or `far_away` once a plane hides the facet

  std::size_t size = 0;

  void push_back(const LocalFacet& facet) {
    for (std::size_t i = 0; i < 3; ++i) {
      corner[i][0][size] = facet.corners[i].x;
      corner[i][1][size] = facet.corners[i].y;
      corner[i][2][size] = facet.corners[i].z;
    }
    thickness[size] = facet.thickness;
    collider[size] = facet.collider;
    triangle[size] = facet.triangle;
    ++size;
  }

  /// Clears the rows that share the last vector with real ones, so that a kernel computes nothing wild in them.
  void pad() {
    for (VecColumns& columns : corner) {
      for (Column<float>& column : columns) std::memset(&column[size], 0, spill * sizeof(float));
    }
    std::memset(&thickness[size], 0, spill * sizeof(float));
  }

  /// Valid after `measure`.
  Nearby operator[](std::size_t row) const {
    const auto vec = [row](const VecColumns& columns) {
      return Vec3{columns[0][row], columns[1][row], columns[2][row]};
    };
    const LocalFacet facet{
        {vec(corner[0]), vec(corner[1]), vec(corner[2])}, thickness[row], collider[row], triangle[row]};
    return {facet, vec(normal), gap[row], height[row], face_up[row], to_edge_squared[row]};
  }
};

}  // namespace sidle::detail
