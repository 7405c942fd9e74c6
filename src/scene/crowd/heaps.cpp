#include "scene/crowd/heaps.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "movement/capsule/local_frame.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/outer_limit.hpp"
#include "scene/crowd/members.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

// A newcomer is in a heap if it began the tick deep in this many others.
constexpr int least_heap = 4;

// One that was crushed already stays in its squeeze, unless it is in this many. If there is no place for it then, it
// waits where it is, and the others do not heed it.
constexpr int dense_heap = 16;

// In radii. Rounding makes no heap.
constexpr double heap_depth = 0.25;

// A flood gives up after this many spots, and that many for each character that it has taken.
constexpr std::size_t least_spots = 64;
constexpr std::size_t spots_each = 8;

// Floods of one pass do not see each other, so the next pass mends where they have crossed.
constexpr int max_passes = 8;

// Between the spots of a lattice, in widths of a character. It has room for what a slide may miss a spot by.
constexpr double spot_spacing = 1.02;
constexpr double spot_precision = 0.004;

/// Counts up to `dense_heap`.
template <int D>
int depth_of_heap(const SceneData<D>& scene, std::uint32_t index) {
  const Member<D>& member = scene.crowd.members[index];
  const CharacterProxy<D> proxy = member.proxy_at(member.start);
  LayeredBounds<D> bounds = scene.crowd.bounds[index].with(bounds_of(member.proxy));
  int count = 0;
  scene.character_index.tree().for_each_near(bounds, [&](std::uint32_t i) {
    const Member<D>& other = scene.crowd.members[i];
    const double gap = widest_plane(proxy, other.proxy_at(other.start), precise(member.up)).gap;
    if (i != index && gap < -heap_depth * min(member.radius, other.radius) && ++count == dense_heap) bounds.layer = 0;
  });
  return count;
}

/// Whether a character would overlap one there for whose index `counts` is true.
template <int D, class Predicate>
bool is_taken(const SceneData<D>& scene, const Character<D>& character, Vec<D> position, const Predicate& counts) {
  const Member<D>& member = scene.crowd.members[character.id.index];
  const CharacterProxy<D> proxy = member.proxy_at(position);
  bool is_found = false;
  const LayeredBounds<D> bounds = {bounds_of(proxy), character.settings.layer, character.settings.mask};
  scene.character_index.tree().for_each_near(bounds, [&](std::uint32_t i) {
    const CharacterProxy<D>& other = scene.crowd.members[i].proxy;
    is_found = is_found || (counts(i) && is_overlap(widest_plane(proxy, other, precise(member.up)).gap, proxy, other));
  });
  return is_found;
}

/// Half the side of a square that holds it, as seen from above in 3D.
template <int D>
double half_width_of(const Member<D>& member) {
  return member.proxy.radius + (D == 2 ? largest_magnitude(member.proxy.half_core) : 0);
}

/// Fills a square lattice breadth first, from the widest of a heap. It takes along all of the heap that it comes to.
template <int D>
class Flood {
 public:
  Flood(SceneData<D>& scene, std::uint32_t seed, std::uint32_t number)
      : scene_(scene),
        heaps_(scene.crowd.heaps),
        seed_(scene.characters[heaps_.members[seed].index]),
        member_(scene.crowd.members[seed_.id.index]),
        number_(number),
        spacing_(2 * (spot_spacing * half_width_of(member_) + (D == 2 ? 4 * member_.proxy.tolerance : 0))) {
    if constexpr (D == 3) {
      const Axes3 axes = axes_around(precise(member_.up));
      axes_ = {axes.x, axes.z};
    }
    heaps_.members[seed].flood = number;
    heaps_.taken.assign(1, seed);
  }

  void run() {
    heaps_.front.assign(1, {.position = seed_.state.position});
    heaps_.reached.assign(1, {});
    while (!heaps_.front.empty()) {
      for (const Spot<D>& spot : heaps_.front) {
        take_those_at(spot.position);
        if (placed_ < heaps_.taken.size()) offer(spot.position);
      }
      const bool is_spent = heaps_.reached.size() > least_spots + spots_each * heaps_.taken.size();
      if (placed_ == heaps_.taken.size() || is_spent) return;
      advance_front();
    }
  }

 private:
  void take_those_at(Vec<D> position) {
    const auto first = static_cast<std::ptrdiff_t>(heaps_.taken.size());
    const Vec<D> half_cell = splat<D>(static_cast<float>(spacing_ * (D == 2 ? 0.5 : 0.75)));
    const Filter filter = {.mask = seed_.settings.mask, .layer = seed_.settings.layer};
    heaps_.index.for_each_near(grown<D>({position, position}, half_cell), [&](std::uint32_t i) {
      const Character<D>& character = scene_.characters[heaps_.members[i].index];
      if (heaps_.members[i].flood != 0 || character.settings.mask != seed_.settings.mask) return;
      if (scene_.world.raycast(position, character.state.position - position, filter)) return;
      heaps_.members[i].flood = number_;
      heaps_.taken.push_back(i);
    });
    std::sort(heaps_.taken.begin() + first, heaps_.taken.end());
  }

  /// Gives the spot to the next that was taken, if it is free.
  void offer(Vec<D> position) {
    Heaped& next = heaps_.members[heaps_.taken[placed_]];
    Character<D>& character = scene_.characters[next.index];
    if (is_taken(scene_, character, position, [](std::uint32_t /*other*/) { return true; })) return;
    place(character, position);
    free_from_colliders(scene_, character);
    character.previous_position = character.state.position;
    next.is_placed = true;
    ++placed_;
  }

  void advance_front() {
    std::vector<Spot<D>>& next = heaps_.next_front;
    next.clear();
    for (std::uint32_t i = 0; i < heaps_.front.size(); ++i) {
      const auto [x, y] = heaps_.front[i].cell;
      for (const std::array<int, 2> cell : {std::array{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (!std::binary_search(heaps_.reached.begin(), heaps_.reached.end(), cell))
          next.push_back({cell, i, heaps_.front[i].position});
      }
    }
    std::sort(next.begin(), next.end(),
              [](const Spot<D>& a, const Spot<D>& b) { return std::tie(a.cell, a.from) < std::tie(b.cell, b.from); });
    heaps_.front.clear();
    for (Spot<D>& spot : next) {
      if ((heaps_.front.empty() || heaps_.front.back().cell != spot.cell) && slide_to(spot))
        heaps_.front.push_back(spot);
    }
    note_front_as_reached();
  }

  /// Both lists are sorted, so they are merged from the back.
  void note_front_as_reached() {
    std::vector<std::array<int, 2>>& reached = heaps_.reached;
    std::size_t old = reached.size();
    reached.resize(old + heaps_.front.size());
    for (std::size_t added = heaps_.front.size(); added > 0;) {
      const std::size_t last = old + added - 1;
      const bool is_old_later = old > 0 && heaps_.front[added - 1].cell < reached[old - 1];
      reached[last] = is_old_later ? reached[--old] : heaps_.front[--added].cell;
    }
  }

  /// A slope turns each slide upwards, so it may take several.
  bool slide_to(Spot<D>& spot) const {
    constexpr int max_slides = 8;
    const DVec<D> goal = member_.proxy.centre + (axes_[0] * spot.cell[0] + axes_[1] * spot.cell[1]) * spacing_;
    const auto blocks = all_but_crushers(seed_);
    double before = far_away;
    for (int slides = 0; slides < max_slides; ++slides) {
      const Vec<D> rest = horizontal_part(rounded(goal - precise(spot.position)), D == 3 ? member_.up : Vec<D>{});
      if (length(rest) <= spot_precision * spacing_)
        return fault_of_place(seed_.settings.shape, spot.position) == nullptr;
      if (length(rest) > 0.75 * before) break;
      before = length(rest);
      const Slide<D> slide = slide_among(scene_, seed_, spot.position, rest, blocks);
      if (slide.crushed) break;
      spot.position = slide.position;
    }
    return false;
  }

  SceneData<D>& scene_;
  Heaps<D>& heaps_;
  const Character<D>& seed_;
  const Member<D>& member_;
  std::uint32_t number_;
  double spacing_;
  std::array<DVec<D>, 2> axes_ = {DVec<D>{.x = 1}, DVec<D>{.y = 1}};
  std::size_t placed_ = 0;  // of those taken
};

/// `floods` is how many there have been in this tick.
template <int D>
void flood_all(SceneData<D>& scene, std::uint32_t& floods, float dt) {
  Crowd<D>& crowd = scene.crowd;
  Heaps<D>& heaps = crowd.heaps;
  heaps.index.clear();
  for (std::uint32_t i = 0; i < heaps.members.size(); ++i) {
    heaps.members[i] = {heaps.members[i].index};
    const Vec<D> position = crowd.members[heaps.members[i].index].position();
    heaps.index.add({position, position}, i);
    crowd.bounds[heaps.members[i].index] = {no_bounds<D>};
  }
  heaps.index.build();
  track_bounds(scene);
  for (std::uint32_t i = 0; i < heaps.members.size(); ++i) {
    if (heaps.members[i].flood == 0) Flood<D>(scene, i, ++floods).run();
  }
  for (const Heaped& heaped : heaps.members) {
    enlist(scene, scene.characters[heaped.index], dt);
    heaps.flood_of[heaped.index] = heaped.is_placed ? heaped.flood : no_index;
  }
  track_bounds(scene);
}

template <int D>
void leave_waiting(SceneData<D>& scene, Character<D>& character, float dt) {
  hold_back(scene, character, 1, dt);
  character.is_crushed = true;
  scene.crowd.bounds[character.id.index] = {no_bounds<D>};
  scene.batches.front().crowd.has_stray = true;
}

}  // namespace

template <int D>
bool spread_heaps(SceneData<D>& scene, float dt) {
  Crowd<D>& crowd = scene.crowd;
  Heaps<D>& heaps = crowd.heaps;
  crowd.moved.clear();
  for (const Batch<D>& batch : scene.batches) {
    for (const std::uint32_t index : batch.crowd.disturbed) {
      const int least = scene.characters[index].step.crushed ? dense_heap : least_heap;
      if (depth_of_heap(scene, index) >= least) crowd.moved.push_back(index);
    }
  }
  if (crowd.moved.empty()) return false;
  const auto turn_of = [&](std::uint32_t i) {
    return std::pair(-half_width_of(crowd.members[i]), crowd.members[i].order());
  };
  std::sort(crowd.moved.begin(), crowd.moved.end(),
            [&](std::uint32_t a, std::uint32_t b) { return turn_of(a) < turn_of(b); });
  heaps.flood_of.resize(crowd.members.size());
  heaps.members.clear();
  for (const std::uint32_t index : crowd.moved) heaps.members.push_back({index});

  std::uint32_t floods = 0;
  for (int pass = 0; pass < max_passes && !heaps.members.empty(); ++pass) {
    flood_all(scene, floods, dt);
    std::erase_if(heaps.members, [&](const Heaped& heaped) {
      const Character<D>& character = scene.characters[heaped.index];
      const auto came_first = [&](std::uint32_t other) { return heaps.flood_of[other] < heaped.flood; };
      return !heaped.is_placed || !is_taken(scene, character, character.state.position, came_first);
    });
  }
  crowd.work.clear();
  for (const std::uint32_t index : crowd.moved) {
    if (std::exchange(heaps.flood_of[index], 0) == no_index && depth_of_heap(scene, index) >= dense_heap)
      crowd.work.push_back(index);
  }
  for (const std::uint32_t index : crowd.work) leave_waiting(scene, scene.characters[index], dt);
  return true;
}

template bool spread_heaps(SceneData<2>&, float);
template bool spread_heaps(SceneData<3>&, float);

}  // namespace sidle::detail
