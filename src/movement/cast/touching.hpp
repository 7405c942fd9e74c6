// All that a body touches in one place, and the directions that this leaves open.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "movement/cast/obstacle.hpp"

namespace sidle::detail {

/// One collider touched in one way. A floor of several tiles is one brace.
struct Brace {
  Corner corner;
  Surface<2> surface;
  Precise2 low;  // the bounds of the piece, in the world
  Precise2 high;
  double squareness;  // the way to the nearer end of the face; the squarest of several pieces speaks for all
  bool is_one_way;
};

/// A straight part of a move.
struct Leg {
  Precise2 direction = {};   // of length 1
  double speed = 1;          // the share of the wish that is left in that direction
  double extent = far_away;  // after this distance, the face that it follows ends
  bool leaves_face = false;  // it is the tangent to a round corner
  Precise2 onto_face = {};   // takes the body from within the play to the true surface
};

class Touching {
 public:
  Touching() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted

  void clear() { count_ = 0; }
  void add(const Brace& brace);
  /// After the last `add`: puts the braces in order, and drops the round corners that a flat face hides.
  void tidy();

  std::span<const Brace> braces() const { return {braces_.data(), count_}; }

  /// Directions have length 1.
  bool blocks(Precise2 direction) const;

  /// The wish itself if that is open, or else the best way along a face; nothing in a wedge.
  std::optional<Leg> slide(Precise2 wish, Precise2 came_along, double play) const;

  /// How far a direction can follow the faces that have this normal.
  double extent(Precise2 normal, Precise2 direction) const;

 private:
  // Further braces are left out. The casts still heed them, so the worst that follows is a stop.
  static constexpr std::size_t capacity = 16;

  union {
    std::array<Brace, capacity> braces_;
  };
  std::size_t count_ = 0;
};

/// Whether two normals are the same but for rounding.
inline bool is_same_way(Precise2 a, Precise2 b) { return dot(a, b) > 1 - 1e-12; }

}  // namespace sidle::detail
