#include "world/queries.hpp"

#include "world/narrow_phase.hpp"
#include "world/order.hpp"
#include "world/ranking.hpp"

namespace sidle::detail {
namespace {

/// Visits the first hit on each collider, up to at least the share `limit` of the motion, which the visitor may lower.
template <int D, class Visitor>
void for_each_hit_within(const Query<D>& query, const float& limit, const Visitor& visit, bool any_will_do = false) {
  query.world.for_each_along(query.filter, path_of(query.cast_shape), limit, [&](const Collider<D>& collider) {
    const Search search = {query.world.simd, tiles_of(query.filter), limit, any_will_do};
    if (const auto found = first_hit(collider, query.cast_shape, search)) visit(*found);
  });
}

}  // namespace

template <int D>
std::optional<Hit<D>> Query<D>::first() const {
  std::optional<Hit<D>> best;
  float limit = whole_path;
  for_each_hit_within(*this, limit, [&](const CastHit<D>& found) {
    if (best && !comes_before(found.hit, *best)) return;
    best = found.hit;
    limit = found.hit.fraction;
  });
  return best;
}

template <int D>
void Query<D>::for_each_hit(FunctionRef<const CastHit<D>&> visit) const {
  for_each_hit_within(*this, whole_path, visit);
}

template <int D>
std::size_t Query<D>::all(std::span<Hit<D>> hits) const {
  return rank_hits(*this, hits);
}

template <int D>
std::size_t Query<D>::overlaps(std::span<Contact<D>> contacts) const {
  return rank_contacts(*this, contacts);
}

template <int D>
bool Query<D>::fits() const {
  float limit = whole_path;
  const auto stop = [&](const CastHit<D>& /*found*/) { limit = ends_the_walk; };
  for_each_hit_within(*this, limit, stop, /*any_will_do=*/true);
  return limit == whole_path;
}

template struct Query<2>;
template struct Query<3>;

float free_fraction(const WorldData<3>& world, const Filter& filter, DVec3 a, DVec3 b, double radius, DVec3 motion) {
  const double magnitude = max(largest_magnitude(a), largest_magnitude(b)) + radius;
  const CastShape<3> cast_shape = {
      .axis = {a, b}, .radius = radius, .motion = motion, .magnitude = magnitude, .forgiving = false};
  const std::optional<Hit3> hit = Query<3>{world, filter, cast_shape}.first();
  return hit ? hit->fraction : whole_path;
}

}  // namespace sidle::detail
