// All that a body touches in one place, and the directions that this leaves open.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "movement/cast/obstacle.hpp"

namespace sidle::detail {

/// One collider touched in one way. A floor of several tiles is one contact.
struct FaceContact {
  Corner corner;
  Surface<2> surface;
  DVec2 low;  // the bounds of the piece, in the world
  DVec2 high;
  double squareness;  // the way to the nearer end of the face; the squarest of several pieces speaks for all
  bool is_one_way;
};

/// A straight part of a move.
struct Leg {
  DVec2 direction = {};      // of length 1
  double speed = 1;          // the share of the wish that is left in that direction
  double extent = far_away;  // after this distance, the face that it follows ends
  bool leaves_face = false;  // it is the tangent to a round corner
  DVec2 onto_face = {};      // takes the body from within the tolerance to the true surface
};

class Manifold {
 public:
  Manifold() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted

  void clear() { count_ = 0; }
  void add(const FaceContact& contact);
  /// After the last `add`: puts the contacts in order, and drops the round corners that a flat face hides.
  void tidy();

  std::span<const FaceContact> contacts() const { return {contacts_.data(), count_}; }

  /// Directions have length 1.
  bool blocks(DVec2 direction) const;

  /// The wish itself if that is open, or else the best way along a face; nothing in a wedge.
  std::optional<Leg> slide(DVec2 wish, DVec2 came_along, double tolerance) const;

  /// How far a direction can follow the faces that have this normal.
  double extent(DVec2 normal, DVec2 direction) const;

 private:
  // Further contacts are left out. The casts still heed them, so the worst that follows is a stop.
  static constexpr std::size_t capacity = 16;

  union {
    std::array<FaceContact, capacity> contacts_;
  };
  std::size_t count_ = 0;
};

/// Whether two normals are the same but for rounding.
inline bool is_same_way(DVec2 a, DVec2 b) { return dot(a, b) > 1 - 1e-12; }

}  // namespace sidle::detail
