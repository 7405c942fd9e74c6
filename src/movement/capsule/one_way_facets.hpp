// Which facets of one-way colliders block a capsule where it is now.
#pragma once

#include <array>
#include <cstddef>

#include "geometry/measure.hpp"
#include "movement/capsule/capsule_context.hpp"

namespace sidle::detail {

/// The `one_way` of a collider that has one: local and of length 1.
DVec3 local_one_way(const ColliderDef3& def, const LocalFrame& frame);

/// A facet blocks a capsule that is not inside it, and is in front of its plane or meets its edge from the side that
/// `one_way` points to. So ridges and rims bear like solid ones. The edges within a surface that the capsule is passing
/// through do not block, or it would catch on them.
///
/// Every measured batch goes to `look_for_entered`, and then each goes to `let_pass`.
class OneWayFacets {
 public:
  OneWayFacets(const CapsuleContext& context, Vec3 centre) : context_(context), centre_(centre) {}

  void look_for_entered(const TriangleBatch& batch);

  /// Gives the facets that do not block a gap of `far_away`. Returns the row of the nearest other, or `no_row`.
  std::size_t let_pass(TriangleBatch& batch) const;

 private:
  /// The plane of a flat facet, with its normal on the side that blocks.
  struct Front {
    DVec3 normal;
    DVec3 corner;

    double distance_to(Vec3 point) const { return dot(normal, precise(point) - corner); }
  };

  /// The deepest facet of a collider that the capsule is inside, with its trailing end or without.
  struct Entered {
    Nearby nearby;
    Front front;
    bool holds_trailing_end;
    bool is_side;
  };

  /// Of more colliders, the deepest are kept.
  static constexpr std::size_t max_entered = 8;

  void note_entered(const Entered& entered);
  const ColliderDef3* one_way_owner(std::uint32_t collider) const;
  static Front front_of(const LocalFacet& facet, DVec3 one_way);
  double clearance(const Front& front) const;
  bool blocks(const Nearby& nearby, DVec3 one_way) const;
  bool is_in_entered_surface(const Nearby& nearby) const;

  const CapsuleContext& context_;
  Vec3 centre_;
  std::size_t entered_count_ = 0;
  union {
    std::array<Entered, max_entered> entered_;
  };
};

}  // namespace sidle::detail
