// The fields of what is hashed and stored, in the order of the byte format. Each `for_fields` calls `visit` with them.
// Stored digests go by these lists too. So a new field takes a new format version and a list of its own, which leaves
// the digests of whatever does not use the field as they are.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

void for_fields(Vec2& v, auto& visit) { visit(v.x, v.y); }
void for_fields(Vec3& v, auto& visit) { visit(v.x, v.y, v.z); }
void for_fields(DVec2& v, auto& visit) { visit(v.x, v.y); }
void for_fields(DVec3& v, auto& visit) { visit(v.x, v.y, v.z); }
void for_fields(Rotation2& turn, auto& visit) { visit(turn.cos, turn.sin); }
void for_fields(Rotation3& turn, auto& visit) { visit(turn.x, turn.y, turn.z, turn.w); }
void for_fields(Cell& cell, auto& visit) { visit(cell.x, cell.y); }
void for_fields(ColliderId& id, auto& visit) { visit(id.index, id.generation); }
void for_fields(CharacterId& id, auto& visit) { visit(id.index, id.generation); }
void for_fields(Surface<2>& at, auto& visit) { visit(at.collider, at.character, at.tag, at.cell, at.tile); }
void for_fields(Surface<3>& at, auto& visit) { visit(at.collider, at.character, at.tag, at.triangle, at.material); }
void for_fields(ContactEvent& event, auto& visit) { visit(event.began, event.a, event.b); }
void for_fields(TriggerEvent& event, auto& visit) { visit(event.entered, event.trigger, event.occupant); }

void for_fields(Features& had, auto& visit) {
  visit(had.has_platforms, had.has_conveyors, had.has_triggers, had.has_reporters, had.character_layers,
        had.character_masks);
}

void for_fields(Party& party, auto& visit) {
  visit(party.collider, party.character, party.tag, party.is_trigger, party.tile);
}

template <int D>
void for_fields(Ball<D>& ball, auto& visit) {
  visit(ball.radius);
}

template <int D>
void for_fields(Capsule<D>& capsule, auto& visit) {
  visit(capsule.radius, capsule.height);
}

template <int D>
void for_fields(Box<D>& box, auto& visit) {
  visit(box.size);
}

template <int D>
void for_fields(Bounds<D>& bounds, auto& visit) {
  visit(bounds.min, bounds.max);
}

/// All but the shape.
template <int D>
void for_fields(ColliderDef<D>& def, auto& visit) {
  visit(def.position, def.rotation, def.scale, def.layer, def.mask, def.trigger, def.tag, def.one_way,
        def.surface_velocity, def.reports_contacts);
}

/// All but `from`, which is where the collider is.
template <int D>
void for_fields(PlatformMove<D>& move, auto& visit) {
  visit(move.collider, move.to.position, move.to.rotation);
}

template <int D>
void for_fields(CharacterSettings<D>& settings, auto& visit) {
  visit(settings.shape, settings.max_slope_degrees, settings.step_height, settings.snap_distance, settings.gravity,
        settings.layer, settings.mask, settings.corner_correction, settings.keeps_ground_velocity,
        settings.reports_contacts);
}

template <int D>
void for_fields(CharacterState<D>& state, auto& visit) {
  visit(state.position, state.velocity, state.up, state.ground, state.ground_collider, state.ground_normal,
        state.footing, state.ground_character, state.ground_velocity);
}

template <int D>
void for_fields(Input<D>& input, auto& visit) {
  visit(input.move, input.jump, input.drop, input.launch, input.displacement, input.gravity_scale);
}

template <int D>
void for_fields(Touch<D>& contact, auto& visit) {
  visit(static_cast<Surface<D>&>(contact), contact.point, contact.normal, contact.depth, contact.side);
}

template <int D>
void for_fields(Step<D>& step, auto& visit) {
  visit(step.motion, step.step_rise, step.jumped, step.landed, step.stepped_up, step.hit_ceiling, step.crushed, step.ok,
        step.crushed_by, step.carried_turn, step.contacts);
}

template <int D>
void for_fields(ContactPair<D>& pair, auto& visit) {
  visit(pair.self, pair.other, pair.point, pair.normal, pair.depth);
}

template <int D>
void for_fields(TriggerOverlap<D>& stay, auto& visit) {
  visit(stay.pair, stay.is_reported);
}

template <int D>
void for_fields(Ride<D>& ride, auto& visit) {
  visit(ride.anchor.platform, ride.anchor.point, ride.anchor.position, ride.crushers, ride.belt_velocity);
}

/// All but the index, which is its place.
template <int D>
void for_fields(ColdData<D>& cold, auto& visit) {
  visit(cold.id.generation, cold.is_alive);
  if (cold.is_alive) {
    visit(cold.tag, cold.settings);
  } else {
    visit(cold.next_free);
  }
}

/// All but the flags that say who needs a look.
template <int D>
void for_fields(HotData<D>& hot, auto& visit) {
  visit(hot.is_enabled, hot.state, hot.previous_position, hot.input, hot.step);
}

}  // namespace sidle::detail
