// Shapes that are made the same way in 2D and 3D.
#pragma once

#include <vector>

#include <sidle/shape.hpp>

namespace sidle::soak {

template <int D>
Vec<D> vec_of(float x, float y, [[maybe_unused]] float z = 0) {
  if constexpr (D == 2) return {x, y};
  if constexpr (D == 3) return {x, y, z};
}

/// Lifts +x towards +y.
template <int D>
Rotation<D> tilt_of(float radians) {
  if constexpr (D == 2) return Rotation2::by(radians);
  if constexpr (D == 3) return Rotation3::about({0, 0, 1}, radians);
}

inline Mesh mesh_of(const std::vector<Triangle>& triangles) {
  std::vector<Vec3> corners;
  for (const Triangle& triangle : triangles) corners.insert(corners.end(), triangle.begin(), triangle.end());
  return *Mesh::create({.vertices = corners});
}

/// A polyline, or in 3D the mesh of that line drawn out along z to both sides.
template <int D>
Shape<D> sheet_of(const std::vector<Vec2>& line, [[maybe_unused]] float half_depth) {
  if constexpr (D == 2) {
    return *Polyline2::create(line);
  } else {
    std::vector<Vec3> corners;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const auto corner = [&](std::size_t point, float side) {
        return Vec3{line[point].x, line[point].y, side * half_depth};
      };
      corners.insert(corners.end(), {corner(i - 1, -1), corner(i - 1, 1), corner(i, 1), corner(i - 1, -1), corner(i, 1),
                                     corner(i, -1)});
    }
    return *Mesh::create({.vertices = corners});
  }
}

/// The surface of a box, as a polyline or a mesh.
template <int D>
Shape<D> shell_of(Box<D> box) {
  const Vec<D> half = box.size / 2;
  if constexpr (D == 2) {
    return sheet_of<2>({-half, {half.x, -half.y}, half, {-half.x, half.y}, -half}, 0);
  } else {
    std::vector<Vec3> corners;
    for (const float z : {-half.z, half.z}) {
      for (const float y : {-half.y, half.y}) corners.insert(corners.end(), {{-half.x, y, z}, {half.x, y, z}});
    }
    const std::vector<std::uint32_t> indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    return *Mesh::create({.vertices = corners, .indices = indices});
  }
}

}  // namespace sidle::soak
