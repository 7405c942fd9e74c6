// All that a body touches in one place, and the directions that this leaves open.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>

#include "movement/cast/obstacle.hpp"

namespace sidle::detail {

/// One collider touched in one way. A floor of several tiles of one kind is one contact.
struct FaceContact {
  Corner corner;
  Surface<2> surface;
  DVec2 low;  // the bounds of the piece, in the world
  DVec2 high;
  double squareness;  // the way to the nearer end of the face; the squarest of several pieces speaks for all
  bool is_one_way;
};

/// A part of a move: a straight one, or one round a corner.
struct Leg {
  DVec2 direction = {};      // of length 1
  double speed = 1;          // the share of the wish that is left in that direction
  double extent = far_away;  // after this distance, the face that it follows ends
  Face face = {};            // all zero if it follows none
};

class Manifold {
 public:
  Manifold() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted

  /// With `is_merged`, faces that lie alike are one contact, whichever colliders and tiles they belong to.
  void clear(bool is_merged = false) {
    count_ = 0;
    is_merged_ = is_merged;
    has_overflowed_ = false;
  }
  void add(const FaceContact& contact);
  /// After the last `add`: puts the contacts in order, and drops the round corners that a flat face hides.
  void tidy(double tolerance);

  bool is_merged() const { return is_merged_; }
  bool has_overflowed() const { return has_overflowed_; }

  /// Whether the face is a round corner that does not rise above a flat face, as that of the next tile of a floor.
  bool hides(const Face& face, double tolerance) const;

  std::span<const FaceContact> contacts() const { return {contacts_.data(), count_}; }

  /// Directions have length 1.
  bool blocks(DVec2 direction) const;

  /// The same, by a contact that is no further away than `gap`.
  bool blocks_within(DVec2 direction, double gap) const;

  /// The wish itself if that is open, or else the best way along a face; nothing in a wedge.
  std::optional<Leg> slide(DVec2 wish, DVec2 came_along, double tolerance) const;

  /// The normal to report for a round corner. In the mouth of a gap of the body's own width it points straight across,
  /// or the two sides would pass for a wedge and take all velocity.
  DVec2 reported_normal(const Face& face, double tolerance) const;

  /// How far a direction can follow the faces that have this normal.
  double extent(DVec2 normal, DVec2 direction) const;

 private:
  bool blocks_roll(const Face& arc, DVec2 direction, double tolerance) const;

  // Where more than this many lie in different ways, the casts still heed the rest: the worst that follows is a stop.
  static constexpr std::size_t capacity = 16;

  union {
    std::array<FaceContact, capacity> contacts_;
  };
  std::size_t count_ = 0;
  bool is_merged_ = false;
  bool has_overflowed_ = false;
};

/// Tells apart what a game can tell apart: colliders, characters, and kinds of tiles.
inline auto identity_of(const Surface<2>& surface) {
  return std::tuple(bool{surface.character}, surface.collider.index, surface.character.index, surface.tile);
}

}  // namespace sidle::detail
