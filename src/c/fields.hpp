// Which field of a C struct is which of its C++ twin, said once for both directions and both dimensions.
#pragma once

#include <sidle/motor.hpp>
#include <sidle/scene.hpp>
#include <sidle/slide.hpp>

namespace sidle::c {

/// `pair` calls `copy` with each field and its twin. Callbacks and arrays are left to whoever takes the struct.
template <class Cpp>
struct Fields;

template <int D>
struct Fields<Vec<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.x, cpp.x);
    copy(c.y, cpp.y);
    if constexpr (D == 3) copy(c.z, cpp.z);
  }
};

template <>
struct Fields<Rotation2> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.cos, cpp.cos);
    copy(c.sin, cpp.sin);
  }
};

template <>
struct Fields<Rotation3> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.x, cpp.x);
    copy(c.y, cpp.y);
    copy(c.z, cpp.z);
    copy(c.w, cpp.w);
  }
};

template <int D>
struct Fields<Pose<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.position, cpp.position);
    copy(c.rotation, cpp.rotation);
  }
};

template <>
struct Fields<ColliderId> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.index, cpp.index);
    copy(c.generation, cpp.generation);
  }
};

template <>
struct Fields<CharacterId> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.index, cpp.index);
    copy(c.generation, cpp.generation);
  }
};

template <>
struct Fields<Cell> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.x, cpp.x);
    copy(c.y, cpp.y);
  }
};

template <>
struct Fields<Tile> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.id, cpp.id);
    copy(c.flip_x, cpp.flip_x);
    copy(c.flip_y, cpp.flip_y);
    copy(c.flip_diagonal, cpp.flip_diagonal);
  }
};

template <>
struct Fields<TileShape> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.position, cpp.position);
    copy(c.rotation, cpp.rotation);
    copy(c.one_way, cpp.one_way);
  }
};

template <>
struct Fields<TileKind> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.id, cpp.id);
    copy(c.one_way, cpp.one_way);
    copy(c.layer, cpp.layer);
    copy(c.surface_velocity, cpp.surface_velocity);
    copy(c.trigger, cpp.trigger);
  }
};

template <>
struct Fields<TileGridDef> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.width, cpp.width);
    copy(c.height, cpp.height);
    copy(c.tile_size, cpp.tile_size);
    copy(c.solid_outside, cpp.solid_outside);
  }
};

template <>
struct Fields<HeightFieldDef> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.columns, cpp.columns);
    copy(c.rows, cpp.rows);
    copy(c.spacing_x, cpp.spacing_x);
    copy(c.spacing_z, cpp.spacing_z);
  }
};

template <int D>
struct Fields<ColliderDef<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.shape, cpp.shape);
    copy(c.tag, cpp.tag);
    copy(c.position, cpp.position);
    copy(c.rotation, cpp.rotation);
    copy(c.scale, cpp.scale);
    copy(c.layer, cpp.layer);
    copy(c.mask, cpp.mask);
    copy(c.trigger, cpp.trigger);
    copy(c.one_way, cpp.one_way);
    copy(c.surface_velocity, cpp.surface_velocity);
    copy(c.reports_contacts, cpp.reports_contacts);
  }
};

template <>
struct Fields<Filter> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.mask, cpp.mask);
    copy(c.layer, cpp.layer);
    copy(c.triggers, cpp.triggers);
    copy(c.ignore_collider, cpp.ignore_collider);
    copy(c.ignore_character, cpp.ignore_character);
  }
};

template <>
struct Fields<Surface2> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.collider, cpp.collider);
    copy(c.character, cpp.character);
    copy(c.tag, cpp.tag);
    copy(c.cell, cpp.cell);
    copy(c.tile, cpp.tile);
  }
};

template <>
struct Fields<Surface3> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.collider, cpp.collider);
    copy(c.character, cpp.character);
    copy(c.tag, cpp.tag);
    copy(c.triangle, cpp.triangle);
    copy(c.material, cpp.material);
  }
};

template <int D>
struct Fields<Hit<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.fraction, cpp.fraction);
    copy(c.distance, cpp.distance);
  }
};

template <int D>
struct Fields<Contact<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.depth, cpp.depth);
  }
};

template <int D>
struct Fields<Touch<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    Fields<Contact<D>>::pair(c, cpp, copy);
    copy(c.side, cpp.side);
  }
};

template <int D>
struct Fields<Slide<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.position, cpp.position);
    copy(c.blocked, cpp.blocked);
    copy(c.crushed, cpp.crushed);
    copy(c.contacts, cpp.contacts);
  }
};

template <int D>
struct Fields<CharacterSettings<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.max_slope_degrees, cpp.max_slope_degrees);
    copy(c.shape, cpp.shape);
    copy(c.step_height, cpp.step_height);
    copy(c.snap_distance, cpp.snap_distance);
    copy(c.gravity, cpp.gravity);
    copy(c.layer, cpp.layer);
    copy(c.mask, cpp.mask);
    copy(c.corner_correction, cpp.corner_correction);
    copy(c.keeps_ground_velocity, cpp.keeps_ground_velocity);
    copy(c.reports_contacts, cpp.reports_contacts);
  }
};

template <int D>
struct Fields<CharacterState<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.position, cpp.position);
    copy(c.velocity, cpp.velocity);
    copy(c.up, cpp.up);
    copy(c.ground, cpp.ground);
    copy(c.ground_collider, cpp.ground_collider);
    copy(c.ground_normal, cpp.ground_normal);
    copy(c.footing, cpp.footing);
    copy(c.ground_character, cpp.ground_character);
    copy(c.ground_velocity, cpp.ground_velocity);
  }
};

template <int D>
struct Fields<Input<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.has_move, c.move, cpp.move);
    copy(c.jump, cpp.jump);
    copy(c.drop, cpp.drop);
    copy(c.has_launch, c.launch, cpp.launch);
    copy(c.displacement, cpp.displacement);
    copy(c.gravity_scale, cpp.gravity_scale);
  }
};

template <int D>
struct Fields<Step<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.motion, cpp.motion);
    copy(c.step_rise, cpp.step_rise);
    copy(c.jumped, cpp.jumped);
    copy(c.landed, cpp.landed);
    copy(c.stepped_up, cpp.stepped_up);
    copy(c.hit_ceiling, cpp.hit_ceiling);
    copy(c.crushed, cpp.crushed);
    copy(c.crushed_by, cpp.crushed_by);
    copy(c.carried_turn, cpp.carried_turn);
    copy(c.contacts, cpp.contacts);
  }
};

template <>
struct Fields<MotorSettings> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.speed, cpp.speed);
    copy(c.jump_height, cpp.jump_height);
    copy(c.acceleration, cpp.acceleration);
    copy(c.friction, cpp.friction);
    copy(c.air_acceleration, cpp.air_acceleration);
    copy(c.air_friction, cpp.air_friction);
    copy(c.min_jump_height, cpp.min_jump_height);
    copy(c.terminal_speed, cpp.terminal_speed);
    copy(c.coyote_time, cpp.coyote_time);
    copy(c.jump_buffer, cpp.jump_buffer);
  }
};

template <>
struct Fields<Motor> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.coyote_left, cpp.coyote_left);
    copy(c.buffer_left, cpp.buffer_left);
    copy(c.rise_speed, cpp.rise_speed);
    copy(c.was_held, cpp.was_held);
    copy(c.jumped, cpp.jumped);
  }
};

template <int D>
struct Fields<Controls<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.stick, cpp.stick);
    copy(c.jump, cpp.jump);
    copy(c.air_jump, cpp.air_jump);
    copy(c.drop, cpp.drop);
  }
};

template <int D>
struct Fields<CharacterEntry<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.is_enabled, cpp.is_enabled);
    copy(c.id, cpp.id);
    copy(c.tag, cpp.tag);
    copy(c.previous_position, cpp.previous_position);
  }
};

template <int D>
struct Fields<Ledge<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.height, cpp.height);
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.has_standing, c.standing, cpp.standing);
  }
};

template <int D>
struct Fields<PositionSearch<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.around, cpp.around);
    copy(c.distance, cpp.distance);
    copy(c.on_ground, cpp.on_ground);
    copy(c.up, cpp.up);
  }
};

template <>
struct Fields<Party> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.collider, cpp.collider);
    copy(c.character, cpp.character);
    copy(c.tag, cpp.tag);
    copy(c.is_trigger, cpp.is_trigger);
    copy(c.tile, cpp.tile);
  }
};

template <>
struct Fields<ContactEvent> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.began, cpp.began);
    copy(c.a, cpp.a);
    copy(c.b, cpp.b);
  }
};

template <>
struct Fields<TriggerEvent> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.entered, cpp.entered);
    copy(c.trigger, cpp.trigger);
    copy(c.occupant, cpp.occupant);
  }
};

template <int D>
struct Fields<ContactPair<D>> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.depth, cpp.depth);
    copy(c.self, cpp.self);
    copy(c.other, cpp.other);
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
  }
};

}  // namespace sidle::c
