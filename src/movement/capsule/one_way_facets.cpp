#include "movement/capsule/one_way_facets.hpp"

#include <algorithm>
#include <span>

#include "movement/tolerances.hpp"
#include "world/one_way.hpp"

namespace sidle::detail {
namespace {

// With a gap under this, the capsule is past its skin and inside the facet.
constexpr float inside_gap = -skin - touch;

// A facet that is turned further than 60 degrees from `one_way` is a side, which no other collider carries on.
constexpr double least_facing_of_a_top = 0.5;

}  // namespace

DVec3 local_one_way(const ColliderDef3& def, const LocalFrame& frame) {
  return unit(frame.axes().undo(axes_of(def.rotation).apply(precise(def.one_way.value_or(Vec3{})))));
}

void OneWayFacets::look_for_entered(const TriangleBatch& batch) {
  for (std::size_t row = 0; row < batch.size; ++row) {
    if (batch.gap[row] >= inside_gap || batch.thickness[row] > 0) continue;
    const ColliderDef3* const owner = one_way_owner(batch.collider[row]);
    if (owner == nullptr) continue;
    const Nearby nearby = batch[row];
    const DVec3 one_way = local_one_way(*owner, context_.frame);
    const Front front = front_of(nearby.facet, one_way);
    note_entered({nearby, front, clearance(front) > -2, dot(front.normal, one_way) < least_facing_of_a_top});
  }
}

void OneWayFacets::note_entered(const Entered& entered) {
  const auto is_deeper = [](const Entered& a, const Entered& b) { return is_nearer(a.nearby, b.nearby); };
  const std::span known(entered_.data(), entered_count_);
  auto rival = std::find_if(known.begin(), known.end(), [&](const Entered& other) {
    return other.nearby.facet.collider == entered.nearby.facet.collider &&
           other.holds_trailing_end == entered.holds_trailing_end;
  });
  if (rival == known.end() && entered_count_ < max_entered) {
    entered_[entered_count_++] = entered;
    return;
  }
  if (rival == known.end()) rival = std::max_element(known.begin(), known.end(), is_deeper);
  if (is_deeper(entered, *rival)) *rival = entered;
}

std::size_t OneWayFacets::let_pass(TriangleBatch& batch) const {
  std::size_t nearest = no_row;
  for (std::size_t row = 0; row < batch.size; ++row) {
    const ColliderDef3* const owner = one_way_owner(batch.collider[row]);
    if (owner != nullptr && !blocks(batch[row], local_one_way(*owner, context_.frame))) {
      batch.gap[row] = batch.exposed_gap[row] = far_away;
    } else if (nearest == no_row || is_nearer(batch[row], batch[nearest])) {
      nearest = row;
    }
  }
  return nearest;
}

const ColliderDef3* OneWayFacets::one_way_owner(std::uint32_t collider) const {
  if (context_.fence_of(collider) != nullptr) return nullptr;
  const ColliderDef3& def = context_.world.colliders[collider].def;
  return def.one_way ? &def : nullptr;
}

OneWayFacets::Front OneWayFacets::front_of(const LocalFacet& facet, DVec3 one_way) {
  const DVec3 corner = precise(facet.corners[0]);
  const DVec3 face = cross(precise(facet.corners[1]) - corner, precise(facet.corners[2]) - corner);
  if (face == DVec3{}) return {one_way, corner};
  return {unit(dot(face, one_way) < 0 ? -face : face), corner};
}

/// How far the whole capsule, without its skin, is in front of a plane.
double OneWayFacets::clearance(const Front& front) const {
  return front.distance_to(centre_) - context_.support(front.normal);
}

bool OneWayFacets::blocks(const Nearby& nearby, DVec3 one_way) const {
  if (nearby.gap < inside_gap) return false;
  const DVec3 normal = precise(nearby.normal);
  const bool faces_the_way = dot(normal, one_way) > least_facing;
  if (nearby.facet.thickness > 0) return faces_the_way;
  const Front front = front_of(nearby.facet, one_way);
  if (clearance(front) >= -touch) return true;
  return faces_the_way && !is_in_entered_surface(nearby);
}

/// A surface may go on in another collider, as a walkway of planks does.
bool OneWayFacets::is_in_entered_surface(const Nearby& nearby) const {
  const std::span known(entered_.data(), entered_count_);
  return std::any_of(known.begin(), known.end(), [&](const Entered& entered) {
    const bool is_same_collider = nearby.facet.collider == entered.nearby.facet.collider;
    const double height = entered.front.distance_to(closest_point_of(nearby, centre_));
    // A surface around the head must not weaken the floor, so only the edges in its own plane count.
    if (!entered.holds_trailing_end) return is_same_collider && abs(height) < skin;
    return is_same_collider || (!entered.is_side && height > -skin);
  });
}

}  // namespace sidle::detail
