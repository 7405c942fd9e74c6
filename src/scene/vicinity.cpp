#include "scene/vicinity.hpp"

#include "scene/character_proxy.hpp"
#include "scene/events/triggers.hpp"
#include "space/grid_data.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {
namespace {

// How far a vicinity reaches beyond its character, in half-sizes of that. Too far, and a survey visits many colliders;
// too near, and surveys come often.
constexpr float widest_margin = 32;
constexpr float margin_near_things = 4;  // so that it soon finds out when it has left them behind
constexpr float least_gap = 0.5f;        // what is nearer than this is in the vicinity

/// Holds a character under any `up`, with the tolerances of its move and more than the rounding of its place.
template <int D>
Vec<D> padded_half_size(const Character<D>& character) {
  const CharacterSize size = size_of(character.settings.shape);
  const float rounding = static_cast<float>(largest_magnitude(precise(character.state.position))) * 0x1p-16f;
  const float slack = max(size.radius, size.height / 2) / 4 + rounding;
  if constexpr (D == 2) {
    return {size.radius + slack, size.height / 2 + slack};
  } else {
    return splat<3>(size.height / 2 + slack);
  }
}

/// Moves one side of `box` so that it misses `thing`, unless that is within `least` of `body`. Returns whether it did.
template <int D>
bool cut_off(Bounds<D>& box, const Bounds<D>& thing, const Bounds<D>& body, float least) {
  const Vec<D> gaps = upper(thing.min - body.max, body.min - thing.max);
  int axis = 0;
  for (int other = 1; other < D; ++other) axis = gaps[other] > gaps[axis] ? other : axis;
  if (gaps[axis] < least) return false;
  const float kept = gaps[axis] * (7.f / 8);
  if (thing.min[axis] > body.max[axis]) {
    box.max[axis] = min(box.max[axis], body.max[axis] + kept);
  } else {
    box.min[axis] = max(box.min[axis], body.min[axis] - kept);
  }
  return true;
}

/// Of a grid that is no trigger itself, only the trigger tiles count.
template <int D>
bool has_trigger_within(const Collider<D>& collider, const Bounds<D>& box) {
  bool is_found = collider.def.trigger;
  if constexpr (D == 2) {
    if (is_found) return true;
    for_each_piece(
        collider, {.solids = false, .triggers = true}, BoxPath<2>(box, {}, false), whole_path,
        [&](const Piece& piece) { is_found = is_found || is_trigger_tile(collider.def, piece.surface.cell); });
  }
  return is_found;
}

/// As in the door between two rooms, of which it will soon need only one.
template <int D>
bool is_at_border_of_grid(const Collider<D>& collider, const Bounds<D>& body) {
  if constexpr (D == 2) {
    return collider.def.shape.template get_if<TileGrid>() != nullptr && !holds(collider.bounds, body);
  } else {
    return false;
  }
}

}  // namespace

template <int D>
void Vicinities<D>::begin_tick(std::size_t characters, std::span<const Bounds<D>> edits) {
  items_.resize(characters);
  intrusions_.clear();
  for (const Bounds<D>& edit : edits) intrusions_.add(edit, 0);
}

template <int D>
void Vicinities<D>::note_move(const WorldData<D>& world, const Collider<D>& collider, const Bounds<D>& swept) {
  if (ranges_.size() <= collider.id.index) ranges_.resize(world.colliders.size(), no_bounds<D>);
  Bounds<D>& range = ranges_[collider.id.index];
  const Bounds<D>& loose = world.tree.box_of(collider.leaf);
  if (range.min == loose.min && range.max == loose.max && holds(range, swept)) return;
  range = loose;
  intrusions_.add(merged(range, swept), 0);
}

template <int D>
void Vicinities<D>::survey(const WorldData<D>& world, const Character<D>& character, Vicinity<D>& vicinity) const {
  const Vec<D> half_size = padded_half_size(character);
  const float size = girth<D>({{}, half_size}) / D;
  const Bounds<D> body = grown<D>({character.state.position, character.state.position}, half_size);
  Bounds<D> box = grown(body, splat<D>(widest_margin * size));
  const auto is_inside = [&](const Bounds<D>& thing) {
    return meet(thing, box) && !cut_off(box, thing, body, least_gap * size);
  };

  vicinity = {};
  intrusions_.for_each_box_near(box, [&](const Bounds<D>& intrusion) {
    if (is_inside(intrusion)) box = no_bounds<D>;
  });
  if (!holds(box, body)) return;  // nothing is known in this tick

  vicinity.has_change = vicinity.has_trigger = false;
  world.tree.for_each_near(box, [&](std::uint32_t index) {
    const Collider<D>& collider = world.colliders[index];
    const bool moves = index < ranges_.size() && girth(ranges_[index]) >= 0;
    const bool triggers = holds_triggers(collider.def);
    const bool is_listed = D == 2 && !is_passable(collider.def);  // in 3D, the triangle cache does that
    if (!(moves || triggers || is_listed) || !is_inside(moves ? world.tree.box_of(collider.leaf) : collider.bounds))
      return;
    if (is_listed) vicinity.add_solid(index);
    if (!moves && !triggers && !is_at_border_of_grid(collider, body)) return;
    const Bounds<D> small = grown(body, splat<D>(margin_near_things * size));
    box = {upper(box.min, small.min), lower(box.max, small.max)};
    vicinity.has_change |= moves;
    vicinity.has_trigger |= triggers && (moves || has_trigger_within(collider, box));
  });
  vicinity.box = box;
  vicinity.room = grown(box, -half_size);
}

template class Vicinities<2>;
template class Vicinities<3>;

}  // namespace sidle::detail
