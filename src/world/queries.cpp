#include "world/queries.hpp"

#include "world/narrow_phase.hpp"
#include "world/order.hpp"
#include "world/ranking.hpp"

namespace sidle::detail {
namespace {

/// How many times a sweep is shortened, each time by twice as much, before it stays where it starts.
constexpr int max_retreats = 8;

template <int D>
Search search_of(const Query<D>& query) {
  return {.simd = query.world.simd, .tiles = tiles_of(query.filter), .effort = query.effort};
}

/// A hit on a seam takes the normal of the surface that is met at the same moment.
template <int D>
void take_normal_of_surface(const Query<D>& query, Hit<D>& hit) {
  const Neighbours<D> neighbours = {query.world, query.filter};
  const double margin = seam_margin(query.cast_shape.magnitude + hit.distance);
  std::optional<Hit<D>> surface;
  query.world.for_each_along(query.filter, path_of(query.cast_shape), whole_path, [&](const Collider<D>& collider) {
    const auto other = first_hit(collider, query.cast_shape, search_of(query), &neighbours);
    if (!other || other->is_on_seam || other->depth > 0 || abs(other->hit.distance - hit.distance) > margin) return;
    if (!surface || comes_before(other->hit, *surface)) surface = other->hit;
  });
  if (surface) hit.normal = surface->normal;
}

template <int D>
std::optional<CastHit<D>> hit_among_neighbours(const Query<D>& query, const Collider<D>& collider,
                                               const Search& search) {
  const Neighbours<D> neighbours = {query.world, query.filter};
  std::optional<CastHit<D>> found = first_hit(collider, query.cast_shape, search, &neighbours);
  if (found && found->is_on_seam) take_normal_of_surface(query, found->hit);
  return found;
}

/// The first hit on any collider, as it is before the position at which the shape stops is rounded.
template <int D>
std::optional<CastHit<D>> nearest_hit(const Query<D>& query, bool* forgave = nullptr) {
  std::optional<CastHit<D>> best;
  Search search = search_of(query);
  search.forgave = forgave;
  query.world.for_each_along(query.filter, path_of(query.cast_shape), search.limit, [&](const Collider<D>& collider) {
    const std::optional<CastHit<D>> found = hit_among_neighbours(query, collider, search);
    if (!found || (best && !comes_before(found->hit, best->hit))) return;
    best = found;
    search.limit = found->hit.fraction;
  });
  return best;
}

/// Whether rounding the position at which the shape stops may take it too far into what it hits.
template <int D>
bool may_overshoot(const CastShape<D>& cast_shape, const Hit<D>& hit) {
  const DVec<D> way = cast_shape.motion * hit.fraction;
  const DVec<D> stop = position_of(cast_shape) + way;
  // The slack there covers the rounding of numbers that are no larger than its own.
  if (largest_magnitude(way) <= largest_magnitude(stop)) return false;
  const CastShape<D> stopped = stopped_at(cast_shape, hit.fraction);
  const DVec<D> error = stop - position_of(stopped);
  return dot(error, precise(hit.normal)) > slack_of(stopped).at_start / 2;
}

/// A sweep forgives more than `fits` does where it stops, as its motion was rounded too. So where that is in doubt, it
/// is shortened until the shape fits. `overlap_of` gives the hit of a cast shape that stands still.
template <int D, class OverlapOf>
void stop_where_it_fits(const CastShape<D>& cast_shape, bool forgave, std::optional<CastHit<D>>& found,
                        const OverlapOf& overlap_of) {
  if (!(forgave || found) || cast_shape.is_ray() || cast_shape.is_still()) return;
  if (!forgave && !may_overshoot(cast_shape, found->hit)) return;
  float fraction = found ? found->hit.fraction : whole_path;
  for (int retreat = 0; fraction > 0; ++retreat) {
    const std::optional<CastHit<D>> overlap = overlap_of(stopped_at(cast_shape, fraction));
    if (!overlap) return;
    const double closing = -dot(precise(overlap->hit.normal), cast_shape.motion);
    const bool can_retreat = closing > 0 && retreat < max_retreats;
    const double back = can_retreat ? max(overlap->depth / closing, fraction * float_rounding / 4) * (1 << retreat) : 1;
    fraction = rounded_down(max(fraction - back, 0.));
    found = {overlap->hit};
    found->hit.fraction = fraction;
    found->hit.distance = static_cast<float>(fraction * length(cast_shape.motion));
  }
}

}  // namespace

template <int D>
bool Neighbours<D>::cover(DVec<D> point) const {
  return !Query<D>{world, filter, cast_shape_of(Ball<D>{}, rounded(point), {})}.fits();
}

template <int D>
std::optional<CastHit<D>> sweep_against(const Collider<D>& collider, const CastShape<D>& cast_shape, Search search) {
  bool forgave = false;
  search.forgave = &forgave;
  std::optional<CastHit<D>> found = first_hit(collider, cast_shape, search);
  stop_where_it_fits(cast_shape, forgave, found,
                     [&](const CastShape<D>& at) { return first_hit(collider, at, search); });
  return found;
}

template <int D>
std::optional<Hit<D>> Query<D>::first() const {
  bool forgave = false;
  std::optional<CastHit<D>> found = nearest_hit(*this, &forgave);
  stop_where_it_fits(cast_shape, forgave, found, [&](const CastShape<D>& at) {
    return nearest_hit<D>({world, filter, at, effort});
  });
  return found ? std::optional(found->hit) : std::nullopt;
}

template <int D>
void Query<D>::for_each_hit(FunctionRef<const CastHit<D>&> visit) const {
  world.for_each_along(filter, path_of(cast_shape), whole_path, [&](const Collider<D>& collider) {
    bool forgave = false;
    Search search = search_of(*this);
    search.forgave = &forgave;
    std::optional<CastHit<D>> found = hit_among_neighbours(*this, collider, search);
    stop_where_it_fits(cast_shape, forgave, found,
                       [&](const CastShape<D>& at) { return first_hit(collider, at, search); });
    if (found) visit(*found);
  });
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
  Search search = search_of(*this);
  search.any_will_do = true;
  search.effort = 0;
  world.for_each_along(filter, path_of(cast_shape), search.limit, [&](const Collider<D>& collider) {
    if (first_hit(collider, cast_shape, search)) search.limit = ends_the_walk;
  });
  return search.limit == whole_path;
}

template struct Neighbours<2>;
template struct Neighbours<3>;
template std::optional<CastHit<2>> sweep_against(const Collider<2>&, const CastShape<2>&, Search);
template std::optional<CastHit<3>> sweep_against(const Collider<3>&, const CastShape<3>&, Search);
template struct Query<2>;
template struct Query<3>;

float free_fraction(const WorldData<3>& world, const Filter& filter, DVec3 a, DVec3 b, double radius, DVec3 motion) {
  const double magnitude = max(largest_magnitude(a), largest_magnitude(b)) + radius;
  const CastShape<3> cast_shape = {
      .axis = {a, b}, .radius = radius, .motion = motion, .magnitude = magnitude, .forgiving = false};
  const std::optional<CastHit<3>> found = nearest_hit<3>({world, filter, cast_shape, /*effort=*/0});
  return found ? found->hit.fraction : whole_path;
}

}  // namespace sidle::detail
