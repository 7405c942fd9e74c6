// The fields of what is hashed and stored, in the order of the byte format. Each `for_fields` calls `visit` with them.
//
// Every struct is unpacked whole, so a new field stops the build until it is listed here. It takes a new format
// version, and is visited only if `visit.format()` is that version or a later one.
#pragma once

#include "geometry/field_count.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

void for_fields(Vec2& v, auto& visit) {
  auto& [x, y] = v;
  visit(x, y);
}

void for_fields(Vec3& v, auto& visit) {
  auto& [x, y, z] = v;
  visit(x, y, z);
}

void for_fields(DVec2& v, auto& visit) {
  auto& [x, y] = v;
  visit(x, y);
}

void for_fields(DVec3& v, auto& visit) {
  auto& [x, y, z] = v;
  visit(x, y, z);
}

void for_fields(Rotation2& rotation, auto& visit) {
  auto& [cos, sin] = rotation;
  visit(cos, sin);
}

void for_fields(Rotation3& rotation, auto& visit) {
  auto& [x, y, z, w] = rotation;
  visit(x, y, z, w);
}

template <int D>
void for_fields(Pose<D>& pose, auto& visit) {
  auto& [position, rotation] = pose;
  visit(position, rotation);
}

void for_fields(Cell& cell, auto& visit) {
  auto& [x, y] = cell;
  visit(x, y);
}

void for_fields(ColliderId& id, auto& visit) {
  auto& [index, generation] = id;
  visit(index, generation);
}

void for_fields(CharacterId& id, auto& visit) {
  auto& [index, generation] = id;
  visit(index, generation);
}

void for_fields(Surface<2>& surface, auto& visit) {
  auto& [collider, tag, cell, tile, character] = surface;
  visit(collider, character, tag, cell, tile);
}

void for_fields(Surface<3>& surface, auto& visit) {
  auto& [collider, tag, triangle, material, character] = surface;
  visit(collider, character, tag, triangle, material);
}

void for_fields(ContactEvent& event, auto& visit) {
  auto& [began, a, b] = event;
  visit(began, a, b);
}

void for_fields(TriggerEvent& event, auto& visit) {
  auto& [entered, trigger, occupant] = event;
  visit(entered, trigger, occupant);
}

void for_fields(Features& features, auto& visit) {
  auto& [has_platforms, has_conveyors, has_triggers, has_reporters, character_layers, character_masks] = features;
  visit(has_platforms, has_conveyors, has_triggers, has_reporters, character_layers, character_masks);
}

void for_fields(Party& party, auto& visit) {
  auto& [collider, character, tag, is_trigger, tile] = party;
  visit(collider, character, tag, is_trigger, tile);
}

template <int D>
void for_fields(Ball<D>& ball, auto& visit) {
  auto& [radius] = ball;
  visit(radius);
}

template <int D>
void for_fields(Capsule<D>& capsule, auto& visit) {
  auto& [radius, height] = capsule;
  visit(radius, height);
}

template <int D>
void for_fields(Box<D>& box, auto& visit) {
  auto& [size] = box;
  visit(size);
}

template <int D>
void for_fields(Bounds<D>& bounds, auto& visit) {
  auto& [low, high] = bounds;
  visit(low, high);
}

/// All but the shape.
template <int D>
void for_fields(ColliderDef<D>& def, auto& visit) {
  auto& [shape, position, rotation, scale, layer, mask, trigger, tag, one_way, surface_velocity, reports_contacts,
         floor, light] = def;
  visit(position, rotation, scale, layer, mask, trigger, tag, one_way, surface_velocity, reports_contacts);
  if (visit.format() >= 2) visit(floor, light);
}

/// All but `from`, which is where the collider is.
template <int D>
void for_fields(PlatformMove<D>& move, auto& visit) {
  auto& [collider, from, to] = move;
  visit(collider, to);
}

template <int D>
void for_fields(CharacterSettings<D>& settings, auto& visit) {
  auto& [shape, max_slope_degrees, step_height, snap_distance, gravity, layer, mask, corner_correction,
         keeps_ground_velocity, reports_contacts, mass] = settings;
  visit(shape, max_slope_degrees, step_height, snap_distance, gravity, layer, mask, corner_correction,
        keeps_ground_velocity, reports_contacts);
  if (visit.format() >= 2) visit.of_any_size(mass);
}

template <int D>
void for_fields(Ride<D>& ride, auto& visit) {
  auto& [remainder, conveyor_velocity, crushers] = ride;
  visit(remainder, conveyor_velocity, crushers);
}

template <int D>
void for_fields(CharacterState<D>& state, auto& visit) {
  auto& [position, velocity, up, ground, ground_collider, ground_normal, footing, ground_character, ground_velocity,
         slide_normal, ride] = state;
  visit(position, velocity, up, ground, ground_collider, ground_normal, footing, ground_character, ground_velocity);
  if (visit.format() < 2) return;
  visit.unless_default(slide_normal);
  visit.unless_default(ride);
}

template <int D>
void for_fields(Input<D>& input, auto& visit) {
  auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = input;
  visit(move, jump, drop, launch, displacement, gravity_scale);
  if (visit.format() >= 2) visit(launch_is_jump, fly);
}

template <int D>
void for_fields(Touch<D>& contact, auto& visit) {
  static_assert(has_fields<Contact<D>, 4> && has_fields<Touch<D>, 3>, "list the new field here");
  visit(static_cast<Surface<D>&>(contact), contact.point, contact.normal, contact.depth, contact.side);
  if (visit.format() >= 2) visit.unless_default(contact.closing_speed);
}

template <int D>
void for_fields(Step<D>& step, auto& visit) {
  auto& [motion, step_rise, jumped, landed, stepped_up, hit_ceiling, crushed, ok, out_of_bounds, crushed_by,
         carried_turn, contacts] = step;
  visit(motion, step_rise, jumped, landed, stepped_up, hit_ceiling, crushed, ok, crushed_by, carried_turn, contacts);
  if (visit.format() >= 2) visit(out_of_bounds);
}

template <int D>
void for_fields(ContactPair<D>& pair, auto& visit) {
  auto& [self, other, point, normal, depth, closing_speed] = pair;
  visit(self, other, point, normal, depth);
  if (visit.format() >= 2) visit.unless_default(closing_speed);
}

/// Only those that are inside are kept.
template <int D>
void for_fields(TriggerOverlap<D>& overlap, auto& visit) {
  auto& [pair, is_inside, is_reported] = overlap;
  visit(pair, is_reported);
}

/// All but the index, which is its place.
template <int D>
void for_fields(ColdData<D>& cold, auto& visit) {
  auto& [id, is_alive, next_free, tag, settings] = cold;
  visit(id.generation, is_alive);
  if (is_alive) {
    visit(tag, settings);
  } else {
    visit(next_free);
  }
}

void for_fields(MotorSettings& settings, auto& visit) {
  auto& [speed, jump_height, acceleration, friction, air_acceleration, air_friction, min_jump_height, terminal_speed,
         coyote_time, jump_buffer, run_speed, climb_speed, swim_speed, swim_acceleration, float_speed, wall_slide_speed,
         wall_jump_speed, grabs_ledges, ladder_layers, water_layers] = settings;
  visit(speed, jump_height, acceleration, friction, air_acceleration, air_friction, min_jump_height, terminal_speed,
        coyote_time, jump_buffer, run_speed, climb_speed, swim_speed, swim_acceleration, float_speed, wall_slide_speed,
        wall_jump_speed, grabs_ledges, ladder_layers, water_layers);
}

void for_fields(Motor& motor, auto& visit) {
  auto& [coyote_left, buffer_left, rise_speed, was_held, jumped, mode, collider, wall_normal, regrab_left, fly_velocity,
         mantle_rise, mantle_advance] = motor;
  visit(coyote_left, buffer_left, rise_speed, was_held, jumped, mode, regrab_left);
  if (mode != MotorMode::walk) visit(collider, wall_normal, fly_velocity, mantle_rise, mantle_advance);
}

template <int D>
void for_fields(Controls<D>& controls, auto& visit) {
  auto& [stick, jump, air_jump, drop, run] = controls;
  visit(stick, jump, air_jump, drop, run);
}

void for_fields(Presses& presses, auto& visit) {
  auto& [jump, air_jump, drop, is_known] = presses;
  visit(jump, air_jump, drop, is_known);
}

/// All but what follows from the rest.
template <int D>
void for_fields(MotorData<D>& data, auto& visit) {
  auto& [controls, presses, has_extras, is_steady, motor, tuning, input, settings] = data;
  visit(settings, motor, controls, presses, input);
}

/// All but the two flags that only spare work, and an input that a motor makes anew.
template <int D>
void for_fields(HotData<D>& hot, auto& visit) {
  auto& [is_enabled, is_asleep, is_disturbed, has_motor, state, previous_position, input, step] = hot;
  visit(is_enabled, state, previous_position);
  if (visit.format() >= 2) visit(has_motor);
  if (!has_motor) visit(input);
  visit(step);
}

}  // namespace sidle::detail
