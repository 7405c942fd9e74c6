#include "world/queries.hpp"

#include <algorithm>

#include "world/narrow_phase.hpp"
#include "world/order.hpp"

namespace sidle::detail {
namespace {

/// Keeps the best results that fit in the caller's span, and counts all of them.
template <class Result>
class Ranking {
 public:
  explicit Ranking(std::span<Result> places) : places_(places) {}

  void offer(const Result& result) {
    if (++total_ <= places_.size()) {
      kept().back() = result;
    } else if (!places_.empty() && before(result, places_.front())) {
      std::pop_heap(places_.begin(), places_.end(), before);
      places_.back() = result;
    } else {
      return;
    }
    std::push_heap(kept().begin(), kept().end(), before);
  }

  /// Puts the best first, and returns the total.
  std::size_t finish() {
    std::sort_heap(kept().begin(), kept().end(), before);
    return total_;
  }

 private:
  static bool before(const Result& a, const Result& b) { return comes_before(a, b); }
  std::span<Result> kept() const { return places_.first(min(total_, places_.size())); }

  std::span<Result> places_;  // a heap, with the worst on top
  std::size_t total_ = 0;
};

/// Visits the first hit on each collider, up to at least the share `limit` of the motion, which the visitor may lower.
template <int D, class Visitor>
void for_each_hit(const Query<D>& query, const float& limit, const Visitor& visit, bool any_will_do = false) {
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
  for_each_hit(*this, limit, [&](const CastHit<D>& found) {
    if (best && !comes_before(found.hit, *best)) return;
    best = found.hit;
    limit = found.hit.fraction;
  });
  return best;
}

template <int D>
std::size_t Query<D>::all(std::span<Hit<D>> hits) const {
  Ranking ranking(hits);
  for_each_hit(*this, whole_path, [&](const CastHit<D>& found) { ranking.offer(found.hit); });
  return ranking.finish();
}

template <int D>
std::size_t Query<D>::overlaps(std::span<Contact<D>> contacts) const {
  Ranking ranking(contacts);
  for_each_hit(*this, whole_path, [&](const CastHit<D>& found) {
    const Surface<D>& surface = found.hit;
    ranking.offer({surface, found.hit.point, found.hit.normal, found.depth});
  });
  return ranking.finish();
}

template <int D>
bool Query<D>::fits() const {
  float limit = whole_path;
  const auto stop = [&](const CastHit<D>& /*found*/) { limit = ends_the_walk; };
  for_each_hit(*this, limit, stop, /*any_will_do=*/true);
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
