#pragma once

#include <cstddef>
#include <cstdio>

namespace sidle::bench {

/// What it takes to turn triangles into a mesh that can be collided with.
struct MeshCost {
  std::size_t triangles = 0;
  double seconds = 0;
  std::size_t bytes = 0;

  /// One line of JSON, for bench.py.
  void print() const {
    std::printf("{\"build_ms\":%.1f,\"bytes_per_triangle\":%.1f}\n", seconds * 1e3,
                static_cast<double>(bytes) / static_cast<double>(triangles));
  }
};

}  // namespace sidle::bench
