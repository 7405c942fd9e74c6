// Random geometry from a seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <sidle/mesh.hpp>
#include <sidle/rotation.hpp>
#include <sidle/simd.hpp>

namespace sidle::test {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f; }
  Vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

  Rotation3 rotation() {
    const Vec3 axis = within(1);
    return Rotation3::about(axis, between(-3, 3));
  }

  /// The corners of triangles around the origin, some of them degenerate, doubled, flipped, tiny or huge.
  std::vector<Vec3> soup(std::size_t triangles, float reach) {
    std::vector<Vec3> corners;
    while (corners.size() < 3 * triangles) {
      const Vec3 centre = within(reach);
      const std::size_t kind = below(24);
      const float size = kind == 0 ? 300 : (kind == 1 ? 0.001f : 1.5f);
      Triangle triangle = {centre + within(size), centre + within(size), centre + within(size)};
      if (kind == 2) triangle[1] = triangle[0];
      if (kind == 3) triangle[2] = triangle[1] = triangle[0];
      if (kind == 4) triangle[2] = (triangle[0] + triangle[1]) / 2;
      if (kind == 5 && !corners.empty()) triangle = {corners[2], corners[1], corners[0]};
      corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    return corners;
  }

 private:
  std::mt19937 engine_;
};

/// A floor of `cells` by `cells` unit squares at y = 0, centred on the origin and facing up.
inline std::vector<Vec3> tiled_floor(int cells) {
  std::vector<Vec3> corners;
  const auto at = [&](int x, int z) {
    return Vec3{static_cast<float>(2 * x - cells) / 2, 0, static_cast<float>(2 * z - cells) / 2};
  };
  for (int x = 0; x < cells; ++x) {
    for (int z = 0; z < cells; ++z) {
      corners.insert(corners.end(),
                     {at(x, z), at(x, z + 1), at(x + 1, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)});
    }
  }
  return corners;
}

inline Mesh mesh_of(const std::vector<Vec3>& corners) { return *Mesh::create({.vertices = corners}); }

inline std::vector<Simd> available_simd() {
  std::vector<Simd> sets;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
    if (is_available(simd)) sets.push_back(simd);
  }
  return sets;
}

}  // namespace sidle::test
