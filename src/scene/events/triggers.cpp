#include "scene/events/triggers.hpp"

#include <algorithm>

#include "geometry/inlining.hpp"
#include "scene/events/party_order.hpp"
#include "scene/meeting.hpp"
#include "space/grid_data.hpp"
#include "world/pieces.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

// A way must lead into a trigger by more than this share of its coordinates, which is more than their rounding.
// Otherwise whoever stops at a trigger's border, or starts from it, would enter and leave.
constexpr float graze_share = 0x1p-19f;

// A rotating trigger is followed in straight parts, which are halved until they are off by no more than this share of
// the occupant's half-width, or are this share of the tick.
constexpr float arc_error_share = 0.02f;
constexpr double shortest_span = 0x1p-20;

// A move may have thousands of bends, and as many triggers within its bounds.
constexpr std::size_t stretch_segments = 32;

/// A part of a tick, which runs from 0 to 1.
template <int D>
struct TimeSpan {
  double start = 0;
  double end = 1;
  Rotation<D> turn = {};  // of the trigger, within the span
  Rotation<D> rest = {};  // what it still rotates after that
};

/// Holds a trigger all through the tick. `move` is null if it stands still.
template <int D>
Bounds<D> reach_of(const Collider<D>& trigger, const PlatformMove<D>* move) {
  return move != nullptr ? swept_bounds(*move, world_bounds(posed(trigger.def, move->from)), trigger.bounds)
                         : trigger.bounds;
}

/// One occupant's way through a tick, which notes an overlap with each trigger on it.
template <int D>
class TriggerSweep {
 public:
  TriggerSweep(const SceneData<D>& scene, Tracker<D>& tracker, const Party& party, const Collider<D>& body)
      : scene_(scene), tracker_(tracker), party_(party), body_(body), path_(tracker.path) {}

  void run() {
    Bounds<D> swept = body_.bounds;
    for (const Vec<D> point : path_) swept = merged(swept, shifted(body_.bounds, point - path_.back()));
    list_stretches();
    const WorldData<D>& world = scene_.colliders();
    world.for_each_near(swept, [&](const Collider<D>& collider) {
      if (holds_triggers(collider.def) && scene_.find_move(collider.id) == nullptr) note_overlap(collider);
    });
    scene_.trigger_move_index.for_each_near(swept, [&](std::uint32_t index) { note_overlap(world.colliders[index]); });
  }

 private:
  void list_stretches() {
    tracker_.stretches.clear();
    for (std::size_t first = 1; first + stretch_segments < path_.size(); first += stretch_segments) {
      const std::span<const Vec<D>> points = path_.subspan(first, stretch_segments + 1);
      Bounds<D> bounds = no_bounds<D>;
      for (const Vec<D> point : points) bounds = merged(bounds, {point, point});
      // A moving trigger sees the carry spread over the whole way.
      tracker_.stretches.push_back(
          {grown(bounds, splat<D>(2 * size() + length(path_[1] - path_[0]))), length_of(points)});
    }
  }

  /// The stretch that begins at a point of the path, if there is one and it stays away from `bounds`.
  const Stretch<D>* stretch_that_misses(std::size_t point, const Bounds<D>& bounds) const {
    const std::size_t index = point / stretch_segments;
    if (point % stretch_segments != 1 || index >= tracker_.stretches.size()) return nullptr;
    return meet(tracker_.stretches[index].bounds, bounds) ? nullptr : &tracker_.stretches[index];
  }

  /// Of the path from its start, which is point 0, or from the end of the carry, which is point 1.
  double length_from(std::size_t point) const {
    double whole = point == 0 ? length(path_[1] - path_[0]) : 0;
    for (const Stretch<D>& stretch : tracker_.stretches) whole += stretch.length;
    return whole + length_of(path_.subspan(1 + stretch_segments * tracker_.stretches.size()));
  }

  void note_overlap(const Collider<D>& trigger) {
    if (!may_meet(body_, trigger)) return;
    if constexpr (D == 2) {
      if (grid_of(trigger.def) != nullptr) {
        list_tiles_on_the_way(trigger);
        for (const std::uint32_t tile : tracker_.tile_ids) note_overlap(trigger, tile);
        return;
      }
    }
    note_overlap(trigger, 0);
  }

  void note_overlap(const Collider<D>& trigger, std::uint32_t tile) {
    const Simd simd = scene_.colliders().simd;
    const auto meeting_on = [&](const PathSegment<D>& segment) {
      return meets_on(body_, trigger, segment, simd, tile);
    };
    const Party other{.collider = trigger.id, .tag = trigger.def.tag, .is_trigger = true, .tile = tile};
    if (!body_.def.reports_contacts && !trigger.def.reports_contacts) {
      if (meeting_on({})) return tracker_.trigger_overlaps.push_back({.pair = {party_, other}, .is_inside = true});
    } else if (const std::optional<CastHit<D>> overlap = overlap_of(body_, trigger, simd, tile)) {
      return tracker_.trigger_overlaps.push_back({contact_of(party_, other, *overlap), true, true});
    }
    const PlatformMove<D>* move = scene_.find_move(trigger.id);
    if (meets_within({.turn = move != nullptr ? turn_of(*move) : Rotation<D>{}}, trigger, meeting_on))
      tracker_.trigger_overlaps.push_back({.pair = {party_, other}});
  }

  void list_tiles_on_the_way(const Collider<2>& grid) requires(D == 2) {
    std::vector<std::uint32_t>& ids = tracker_.tile_ids;
    const TileFilter triggers{.mask = body_.def.mask, .solids = grid.def.trigger, .triggers = true};
    const auto list = [&](const PathSegment<2>& segment) {
      const BoxPath<2> path(shifted(body_.bounds, rounded(segment.offset)), rounded(segment.motion), false);
      for_each_piece(grid, triggers, path, whole_path, [&](const Piece& piece) {
        if (!is_trigger_tile(grid.def, piece.surface.cell)) return;
        if (std::find(ids.begin(), ids.end(), piece.surface.tile) == ids.end()) ids.push_back(piece.surface.tile);
      });
    };
    ids.clear();
    list({});
    for_each_segment({}, grid, 0, list);
  }

  /// A span whose straight parts are too far off is halved, unless they miss the trigger by more than that.
  template <class Test>
  bool meets_within(const TimeSpan<D>& span, const Collider<D>& trigger, const Test& meets) const {
    const float error = is_identity(span.turn) ? 0 : error_of(span, trigger);
    const bool is_fine = error <= arc_error_share * half_width() || span.end - span.start <= shortest_span;
    bool has_met = false;
    for_each_segment(span, trigger, is_fine ? inset_for(trigger) + error : -error,
                     [&](const PathSegment<D>& segment) { has_met = has_met || meets(segment); });
    if (is_fine || !has_met) return has_met;
    const double middle = (span.start + span.end) / 2;
    const Rotation<D> half = halved(span.turn);
    return meets_within({span.start, middle, half, half * span.rest}, trigger, meets) ||
           meets_within({middle, span.end, half, span.rest}, trigger, meets);
  }

  /// Visits the path as the trigger saw it. While a trigger moves, the occupant is carried and walks all at once.
  template <class Visitor>
  void for_each_segment(const TimeSpan<D>& span, const Collider<D>& trigger, float inset, const Visitor& visit) const {
    const PlatformMove<D>* move = scene_.find_move(trigger.id);
    const std::size_t first = move != nullptr ? 1 : 0;
    const std::span<const Vec<D>> way = path_.subspan(first);
    const DVec<D> pivot = precise(trigger.def.position);
    const DVec<D> lag =
        move != nullptr ? precise(path_[0]) - precise(way[0]) + pivot - precise(move->from.position) : DVec<D>{};
    const bool rotates = move != nullptr && !is_identity(span.turn);
    const auto seen = [&](DVec<D> point, double time) {
      DVec<D> arm = point - pivot + lag * (1 - time);
      if (rotates) {
        const double share = (time - span.start) / (span.end - span.start);
        arm = axes_of(span.turn * span.rest).apply(arm) * (1 - share) + axes_of(span.rest).apply(arm) * share;
      }
      return arm + (pivot - precise(way.back()));
    };
    const Rotation<D> tilt = rotates ? halved(span.turn) * span.rest : Rotation<D>{};
    const double whole = length_from(first);
    const Bounds<D> reach = tracker_.stretches.empty() ? trigger.bounds : reach_of(trigger, move);
    double gone = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
      if (const Stretch<D>* stretch = stretch_that_misses(first + i - 1, reach)) {
        gone += stretch->length;
        i += stretch_segments - 1;
        continue;
      }
      const double start = whole > 0 ? gone / whole : 0;
      gone += length(way[i] - way[i - 1]);
      const double end = whole > 0 ? gone / whole : 1;
      if (max(start, span.start) >= min(end, span.end)) continue;
      const auto at = [&](double time) {
        return seen(precise(way[i - 1]) + (precise(way[i]) - precise(way[i - 1])) * ((time - start) / (end - start)),
                    time);
      };
      const DVec<D> from = at(max(start, span.start));
      const DVec<D> motion = at(min(end, span.end)) - from;
      if (rotates || largest_magnitude(motion) > 0) visit(PathSegment<D>{from, motion, inset, tilt});
    }
  }

  static double length_of(std::span<const Vec<D>> way) {
    double whole = 0;
    for (std::size_t i = 1; i < way.size(); ++i) whole += length(way[i] - way[i - 1]);
    return whole;
  }

  float size() const { return length(body_.bounds.max - body_.bounds.min) / 2; }

  float half_width() const {
    if (const Character<D>* character = scene_.find(party_.character)) {
      const CharacterSize size = size_of(character->settings.shape);
      return min(size.radius, size.height / 2);
    }
    float width = far_away;
    for (int axis = 0; axis < D; ++axis) width = min(width, body_.bounds.max[axis] - body_.bounds.min[axis]);
    return width / 2;
  }

  /// How far a point of the occupant may be from where a segment takes it, which is straight and rotates nothing.
  float error_of(const TimeSpan<D>& span, const Collider<D>& trigger) const {
    const PlatformMove<D>& move = *scene_.find_move(trigger.id);
    const double travel = length_from(0) + length(move.to.position - move.from.position);
    const double arm = length(path_[0] - move.from.position) + travel;
    const float swing = swing_of(span.turn);
    const double bend = (arm * swing + travel * (span.end - span.start)) * swing / 4;
    return size() * swing_of(halved(span.turn)) + static_cast<float>(bend);
  }

  /// An overlap is trusted only beyond what is not followed: rounding, the occupant's own rotation, and the arc on
  /// which a platform may have carried it along with the trigger.
  float inset_for(const Collider<D>& trigger) const {
    const auto swing_at = [&](ColliderId id) {
      const PlatformMove<D>* move = scene_.find_move(id);
      return move != nullptr ? swing_of(turn_of(*move)) : 0;
    };
    const float arm = length(path_[0] - trigger.def.position);
    const float rounding = graze_share * (length(path_[0]) + length(path_.back()) + arm + size());
    const float chord = length(party_.character ? path_[1] - path_[0] : path_.back() - path_[0]);
    const float swing = swing_at(trigger.id);
    return rounding + size() * swing_at(body_.id) + min(chord, arm * swing) * swing / 4;
  }

  const SceneData<D>& scene_;
  Tracker<D>& tracker_;
  Party party_;
  const Collider<D>& body_;
  std::span<const Vec<D>> path_;
};

template <int D>
void follow(SceneData<D>& scene, const Collider<D>& collider) {
  const PlatformMove<D>* move = scene.find_move(collider.id);
  scene.tracker.path.assign(2, move != nullptr ? move->from.position : collider.def.position);
  scene.tracker.path.push_back(collider.def.position);
  TriggerSweep<D>(scene, scene.tracker, party_of(collider), collider).run();
}

/// A character that slept through the tick is where it was, and so is everything near it.
template <int D>
bool has_slept(const SceneData<D>& scene, const Party& occupant) {
  const Character<D>* character = scene.find(occupant.character);
  return character != nullptr && character->is_enabled && !character->has_stepped;
}

/// Either overlap may be null.
template <int D>
void settle(SceneData<D>& scene, const TriggerOverlap<D>* before, const TriggerOverlap<D>* now) {
  const TriggerOverlap<D>& overlap = now != nullptr ? *now : *before;
  if (before == nullptr) scene.trigger_events.push_back({true, overlap.pair.other, overlap.pair.self});
  if (now != nullptr ? now->is_inside : has_slept(scene, overlap.pair.self)) {
    scene.trigger_overlaps.push_back(overlap);
  } else {
    scene.trigger_events.push_back({false, overlap.pair.other, overlap.pair.self});
  }
}

}  // namespace

template <int D>
bool holds_triggers(const ColliderDef<D>& def) {
  const GridData* grid = grid_of(def);
  return def.trigger || (grid != nullptr && grid->has_triggers);
}

bool is_trigger_tile(const ColliderDef2& grid, Cell cell) {
  const GridData& tiles = *grid_of(grid);
  return grid.trigger || tiles.summary(tiles.at(cell)).is_trigger;
}

template <int D>
void index_trigger_moves(SceneData<D>& scene) {
  scene.trigger_move_index.clear();
  for (const PlatformMove<D>& move : scene.moves) {
    const Collider<D>& collider = *scene.colliders().find(move.collider);
    if (!holds_triggers(collider.def)) continue;
    scene.trigger_move_index.add(reach_of(collider, &move), move.collider.index);
  }
  scene.trigger_move_index.build();
}

template <int D>
SIDLE_NOINLINE void follow_step(const SceneData<D>& scene, Tracker<D>& tracker, const Character<D>& character) {
  // One that falls asleep has gone nowhere, whatever its step tried.
  if (character.is_asleep) tracker.path.assign(2, character.previous_position);
  tracker.path.push_back(character.state.position);
  TriggerSweep<D>(scene, tracker, party_of(character), collider_of(character)).run();
}

template <int D>
void gather_trigger_events(SceneData<D>& scene) {
  std::vector<TriggerOverlap<D>>& found = scene.tracker.trigger_overlaps;
  found.clear();
  for (Batch<D>& batch : scene.batches) {
    found.insert(found.end(), batch.tracker.trigger_overlaps.begin(), batch.tracker.trigger_overlaps.end());
    batch.tracker.trigger_overlaps.clear();
  }
  for (const ColliderId id : scene.reporters) {
    const Collider<D>& collider = *scene.colliders().find(id);
    if (!collider.def.trigger) follow(scene, collider);
  }
  const auto key = [](const TriggerOverlap<D>& overlap) { return key_of(overlap.pair); };
  std::sort(found.begin(), found.end(),
            [&](const TriggerOverlap<D>& a, const TriggerOverlap<D>& b) { return key(a) < key(b); });

  scene.old_trigger_overlaps = scene.trigger_overlaps;
  scene.trigger_overlaps.clear();
  scene.trigger_events.clear();
  for_each_match(scene.old_trigger_overlaps, found, key,
                 [&](const TriggerOverlap<D>* before, const TriggerOverlap<D>* now) { settle(scene, before, now); });
}

template bool holds_triggers(const ColliderDef2&);
template bool holds_triggers(const ColliderDef3&);
template void index_trigger_moves(SceneData<2>&);
template void index_trigger_moves(SceneData<3>&);
template void follow_step(const SceneData<2>&, Tracker<2>&, const Character<2>&);
template void follow_step(const SceneData<3>&, Tracker<3>&, const Character<3>&);
template void gather_trigger_events(SceneData<2>&);
template void gather_trigger_events(SceneData<3>&);

}  // namespace sidle::detail
