// The triangles around a character, which a scene keeps from tick to tick so that most steps walk no tree.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/bounds.hpp"
#include "geometry/shelf.hpp"

namespace sidle::detail {

/// What was among the colliders of a region.
struct Census {
  bool has_box = false;      // a solid one
  bool has_passing = false;  // one whose triangles cannot be kept
};

/// All that the triangles of a neighbourhood depend on, apart from the world.
struct Outlook {
  Vec3 anchor = {};  // the origin of their frame
  Vec3 up = {};
  float radius = 0;
  std::uint32_t mask = 0;
  std::uint32_t layer = 0;

  friend bool operator==(const Outlook&, const Outlook&) = default;
};

/// No result depends on what it holds, as long as its owner calls `forget` when a collider changes within `in_world`.
struct alignas(64) Neighbourhood {
  static constexpr std::size_t capacity = 32;

  void forget() { outlook.radius = 0; }

  Outlook outlook = {};
  Bounds3 box = {};       // in the anchor's frame; it has all lasting triangles whose bounds meet this
  Bounds3 in_world = {};  // the same box
  Census census = {};
  std::uint8_t size = 0;
  float foresight = 4;    // for how many more steps like the last it makes room
  Vec3 last_start = {};   // of a step, in the world
  std::uint64_t era = 0;  // for its owner
  alignas(64) std::array<TriangleBlock, capacity / TriangleBlock::rows> blocks;
};

}  // namespace sidle::detail
