// A shove goes from one to the next, and comes back from a wall, as in shock propagation. Each sees those before it, so
// they go in the order of positions, on one thread.
#include "scene/crowd/overlaps.hpp"

#include <optional>
#include <utility>

#include "scene/crowd/members.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

// One that still overlaps after this many shoves has no room. One that had none in the last tick gives up sooner.
constexpr int max_shoves = 400;
constexpr int max_shoves_if_crushed = 48;

// The first few are exact, which is all that a row needs. In a pack they would go to and fro and get ever smaller. So
// later ones go twice the way, in equal shares: Motzkin's relaxation, which ends and flings nobody.
constexpr int exact_shoves = 4;
// In radii. They also leave this gap.
constexpr double shove_margin = 0.003;

// Two are still on the sides on which they met while their normal is within 45 degrees of what it was then.
constexpr double same_side = 0.7;

// A shove goes against the one before if the cosine between them is below this.
constexpr float against = -0.1f;

template <int D>
class OverlapResolver {
 public:
  explicit OverlapResolver(SceneData<D>& scene) : scene_(scene), crowd_(scene.crowd) {}

  /// One that has moved is found in its new place only by the next round.
  void resolve() {
    crowd_.moved.clear();
    crowd_.work.clear();
    for (const Batch<D>& batch : scene_.batches) {
      for (const std::uint32_t index : batch.crowd.overlapping) enqueue(index);
      for (const std::uint32_t index : batch.crowd.shifted) enqueue(index);
    }
    while (!crowd_.work.empty() && take_round()) {
      for (const std::uint32_t index : crowd_.moved) enqueue(index);
    }
  }

 private:
  /// Returns whether it has shoved anyone.
  bool take_round() {
    scene_.character_index.track(scene_.roster.indices, [&](std::uint32_t index) { return way_of(index); });
    crowd_.sort_by_position(crowd_.work);
    bool has_shoved = false;
    for (std::size_t i = 0; i < crowd_.work.size(); ++i) {  // it grows on the way
      const std::uint32_t index = crowd_.work[i];
      crowd_.shoves[index].is_queued = false;
      crowd_.near.clear();
      scene_.character_index.tree().for_each_near(way_of(index), [&](std::uint32_t other) {
        if (other != index && overlap_between(index, other)) crowd_.near.push_back(other);
      });
      crowd_.sort_by_position(crowd_.near);
      for (const std::uint32_t other : crowd_.near) has_shoved = separate(index, other) || has_shoved;
    }
    crowd_.work.clear();
    return has_shoved;
  }

  void enqueue(std::uint32_t index) {
    if (!std::exchange(crowd_.shoves[index].is_queued, true)) crowd_.work.push_back(index);
  }

  bool has_given_up(std::uint32_t index) const {
    const int count = crowd_.shoves[index].count;
    return count >= max_shoves || (count >= max_shoves_if_crushed && scene_.characters[index].step.crushed);
  }

  /// Holds it from the start of the tick until now.
  LayeredBounds<D> way_of(std::uint32_t index) const {
    const LayeredBounds<D>& bounds = crowd_.bounds[index];
    const Member<D>& member = crowd_.members[index];
    if (bounds.layer == 0) return bounds;
    return bounds.with(merged(bounds_of(member.proxy), bounds_of(member.proxy_at(member.start))));
  }

  /// Its normal points at the one that is first in order. Two that have come from afar keep to the sides on which they
  /// met.
  std::optional<SeparatingPlane<D>> overlap_between(std::uint32_t one, std::uint32_t other) const {
    if (has_given_up(one) || has_given_up(other)) return std::nullopt;
    const Member<D>* a = &crowd_.members[one];
    const Member<D>* b = &crowd_.members[other];
    if (b->order() < a->order()) std::swap(a, b);
    const DVec<D> up = precise(a->up);
    const DVec<D> motion = precise(a->shift()) - precise(b->shift());
    SeparatingPlane<D> plane = widest_plane(a->proxy, b->proxy, up);
    if (dot(motion, motion) > square(min(a->radius, b->radius) / 2.0)) {
      const CharacterProxy<D> first_a = a->proxy_at(a->start);
      const CharacterProxy<D> first_b = b->proxy_at(b->start);
      const bool began_apart = !is_overlap(widest_plane(first_a, first_b, up).gap, first_a, first_b);
      const std::optional<DVec<D>> normal = began_apart ? normal_of_impact(first_a, first_b, motion, up) : std::nullopt;
      if (normal && dot(*normal, plane.normal) < same_side) plane = plane_along(a->proxy, b->proxy, *normal);
    }
    return is_overlap(plane.gap, a->proxy, b->proxy) ? std::optional(plane) : std::nullopt;
  }

  /// How much of the way `a` goes, if walls let it.
  double share_of(std::uint32_t a, std::uint32_t b, Vec<D> normal) const {
    const bool a_resists = dot(crowd_.shoves[a].way, normal) < against;
    const bool b_resists = dot(crowd_.shoves[b].way, -normal) < against;
    if (a_resists || b_resists) return a_resists == b_resists ? 0.5 : (a_resists ? 0 : 1);
    const Member<D>& first = crowd_.members[a];
    const Member<D>& second = crowd_.members[b];
    if (first.mass > 0 && second.mass > 0) return second.mass / (double{first.mass} + second.mass);
    // To one that is carried into it, another is a wall.
    const double came_a = max(-dot(first.shift(), normal), 0.f);
    const double came_b = max(dot(second.shift(), normal), 0.f);
    return came_a + came_b > 0 ? came_a / (came_a + came_b) : 0.5;
  }

  /// Each goes its share of the way, and one that is free makes up for one that is not. Returns whether they
  /// overlapped.
  bool separate(std::uint32_t a, std::uint32_t b) {
    const std::optional<SeparatingPlane<D>> overlap = overlap_between(a, b);
    if (!overlap) return false;
    if (crowd_.members[b].order() < crowd_.members[a].order()) std::swap(a, b);
    const bool is_exact = max(crowd_.shoves[a].count, crowd_.shoves[b].count) <= exact_shoves;
    const double margin = shove_margin * min(crowd_.members[a].radius, crowd_.members[b].radius);
    double left = is_exact ? -overlap->gap : margin - 2 * overlap->gap;
    left -= shove(a, overlap->normal, left * (is_exact ? share_of(a, b, rounded(overlap->normal)) : 0.5));
    left -= shove(b, -overlap->normal, left);
    if (left > crowd_.members[a].proxy.tolerance) shove(a, overlap->normal, left);
    return true;
  }

  /// Moves a character as far as the world lets it, and returns how far that was along the way.
  double shove(std::uint32_t index, DVec<D> way, double distance) {
    if (distance <= 0) return 0;
    Character<D>& character = scene_.characters[index];
    Member<D>& member = crowd_.members[index];
    const auto blocks = all_but_crushers(character);
    const Slide<D> slide = slide_among(scene_, character, character.state.position, rounded(way * distance), blocks);
    const double made = dot(precise(slide.position) - member.proxy.centre, way);
    place(character, slide.position);
    member.proxy = proxy_of(character);
    Shove<D>& record = crowd_.shoves[index];
    if (record.count++ == 0) crowd_.moved.push_back(index);
    record.way = rounded(slide.blocked && made < distance / 2 ? -way : way);
    enqueue(index);
    return made;
  }

  SceneData<D>& scene_;
  Crowd<D>& crowd_;
};

}  // namespace

template <int D>
bool resolve_overlaps(SceneData<D>& scene, float dt) {
  OverlapResolver<D>(scene).resolve();
  for (const std::uint32_t index : scene.crowd.moved) {
    scene.crowd.shoves[index] = {};
    enlist(scene, scene.characters[index], dt);
  }
  return !scene.crowd.moved.empty();
}

template bool resolve_overlaps(SceneData<2>&, float);
template bool resolve_overlaps(SceneData<3>&, float);

}  // namespace sidle::detail
