// Whether a mesh is closed, and so has an inside.
#pragma once

#include <atomic>
#include <cstdint>

#include <sidle/simd.hpp>

namespace sidle::detail {

struct MeshTree;

enum class Closure : std::uint8_t {
  unknown,
  open,
  closed,   // each edge lies along an edge of another triangle
  oriented  // and the triangles agree on which side is out
};

/// Only triggers ask, so a mesh finds the answer when it is first wanted. Threads that do so at once find the same.
struct CachedClosure {
  CachedClosure() = default;
  CachedClosure(const CachedClosure& other) : value(other.value.load()) {}
  CachedClosure& operator=(const CachedClosure&) = delete;
  ~CachedClosure() = default;

  mutable std::atomic<Closure> value = Closure::unknown;
};

/// Never `unknown`. The first call looks at every edge of a closed mesh. It allocates nothing.
Closure closure_of(Simd simd, const MeshTree& tree);

}  // namespace sidle::detail
