// Which field of a C struct is which of its C++ twin, said once for both directions and both dimensions.
#pragma once

#include <type_traits>

#include <sidle/motor.hpp>
#include <sidle/scene.hpp>
#include <sidle/slide.hpp>

#include "geometry/field_count.hpp"

namespace sidle::c {

/// `pair` calls `copy` with each field and its twin. Callbacks and arrays are left to whoever takes the struct.
///
/// A field that is added to either struct stops the build here. `pair` unpacks the C++ struct with a structured
/// binding, or counts its fields if it has a base, which a binding cannot unpack. `c_fields` is the C struct's count.
template <class Cpp>
struct Fields;

/// Copies between two twins, in the direction of `copy`.
template <class C, class Cpp>
void copy_fields(C& c, Cpp& cpp, auto& copy) {
  using Twins = Fields<std::remove_const_t<Cpp>>;
  static_assert(detail::has_fields<C, Twins::c_fields>, "the C struct has changed: bring its Fields up to date");
  Twins::pair(c, cpp, copy);
}

template <>
struct Fields<Vec2> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [x, y] = cpp;
    copy(c.x, x);
    copy(c.y, y);
  }
};

template <>
struct Fields<Vec3> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [x, y, z] = cpp;
    copy(c.x, x);
    copy(c.y, y);
    copy(c.z, z);
  }
};

template <>
struct Fields<Rotation2> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [cos, sin] = cpp;
    copy(c.cos, cos);
    copy(c.sin, sin);
  }
};

template <>
struct Fields<Rotation3> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [x, y, z, w] = cpp;
    copy(c.x, x);
    copy(c.y, y);
    copy(c.z, z);
    copy(c.w, w);
  }
};

template <int D>
struct Fields<Pose<D>> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [position, rotation] = cpp;
    copy(c.position, position);
    copy(c.rotation, rotation);
  }
};

template <>
struct Fields<ColliderId> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [index, generation] = cpp;
    copy(c.index, index);
    copy(c.generation, generation);
  }
};

template <>
struct Fields<CharacterId> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [index, generation] = cpp;
    copy(c.index, index);
    copy(c.generation, generation);
  }
};

// The twin of these three is `sidle_shape2` or `sidle_shape3`.

template <int D>
struct Fields<Ball<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [radius] = cpp;
    copy(c.radius, radius);
  }
};

template <int D>
struct Fields<Capsule<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [radius, height] = cpp;
    copy(c.radius, radius);
    copy(c.height, height);
  }
};

template <int D>
struct Fields<Box<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [size] = cpp;
    copy(c.size, size);
  }
};

template <>
struct Fields<Cell> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [x, y] = cpp;
    copy(c.x, x);
    copy(c.y, y);
  }
};

template <>
struct Fields<Tile> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [id, flip_x, flip_y, flip_diagonal] = cpp;
    copy(c.id, id);
    copy(c.flip_x, flip_x);
    copy(c.flip_y, flip_y);
    copy(c.flip_diagonal, flip_diagonal);
  }
};

/// `read_tile_shape` takes the shape.
template <>
struct Fields<TileShape> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [shape, position, rotation, one_way] = cpp;
    copy(c.position, position);
    copy(c.rotation, rotation);
    copy(c.one_way, one_way);
  }
};

/// `read_tile_kind` takes the shapes and the layer.
template <>
struct Fields<TileKind> {
  static constexpr std::size_t c_fields = 8;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [id, shapes, one_way, layer, surface_velocity, trigger, floor] = cpp;
    copy(c.floor, floor);
    copy(c.id, id);
    copy(c.one_way, one_way);
    copy(c.surface_velocity, surface_velocity);
    copy(c.trigger, trigger);
  }
};

/// `create_tile_grid` takes the arrays.
template <>
struct Fields<TileGridDef> {
  static constexpr std::size_t c_fields = 8;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [width, height, tile_size, cells, kinds, solid_outside, last_passable_id] = cpp;
    copy(c.last_passable_id, last_passable_id);
    copy(c.width, width);
    copy(c.height, height);
    copy(c.tile_size, tile_size);
    copy(c.solid_outside, solid_outside);
  }
};

/// `create_height_field` takes the arrays.
template <>
struct Fields<HeightFieldDef> {
  static constexpr std::size_t c_fields = 7;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [columns, rows, spacing_x, spacing_z, heights, holes, materials] = cpp;
    copy(c.columns, columns);
    copy(c.rows, rows);
    copy(c.spacing_x, spacing_x);
    copy(c.spacing_z, spacing_z);
  }
};

template <int D>
struct Fields<ColliderDef<D>> {
  static constexpr std::size_t c_fields = 13;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [shape, position, rotation, scale, layer, mask, trigger, tag, one_way, surface_velocity, reports_contacts,
           floor, light] = cpp;
    copy(c.light, light);
    copy(c.floor, floor);
    copy(c.shape, shape);
    copy(c.tag, tag);
    copy(c.position, position);
    copy(c.rotation, rotation);
    copy(c.scale, scale);
    copy(c.layer, layer);
    copy(c.mask, mask);
    copy(c.trigger, trigger);
    copy(c.one_way, one_way);
    copy(c.surface_velocity, surface_velocity);
    copy(c.reports_contacts, reports_contacts);
  }
};

/// `to_filter` takes the predicate.
template <>
struct Fields<Filter> {
  static constexpr std::size_t c_fields = 7;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [mask, layer, ignore_collider, ignore_character, triggers, predicate] = cpp;
    copy(c.mask, mask);
    copy(c.layer, layer);
    copy(c.triggers, triggers);
    copy(c.ignore_collider, ignore_collider);
    copy(c.ignore_character, ignore_character);
  }
};

template <>
struct Fields<Surface2> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [collider, tag, cell, tile, character] = cpp;
    copy(c.collider, collider);
    copy(c.character, character);
    copy(c.tag, tag);
    copy(c.cell, cell);
    copy(c.tile, tile);
  }
};

template <>
struct Fields<Surface3> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [collider, tag, triangle, material, character] = cpp;
    copy(c.collider, collider);
    copy(c.character, character);
    copy(c.tag, tag);
    copy(c.triangle, triangle);
    copy(c.material, material);
  }
};

template <int D>
struct Fields<Hit<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    static_assert(detail::has_fields<Hit<D>, 5>);
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.fraction, cpp.fraction);
    copy(c.distance, cpp.distance);
  }
};

template <int D>
struct Fields<Contact<D>> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    static_assert(detail::has_fields<Contact<D>, 4>);
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.depth, cpp.depth);
  }
};

template <int D>
struct Fields<Touch<D>> {
  static constexpr std::size_t c_fields = 6;
  static void pair(auto& c, auto& cpp, auto& copy) {
    static_assert(detail::has_fields<Touch<D>, 3>);
    Fields<Contact<D>>::pair(c, cpp, copy);
    copy(c.side, cpp.side);
    copy(c.closing_speed, cpp.closing_speed);
  }
};

/// `ok` is what the C function returns.
template <int D>
struct Fields<Slide<D>> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [position, contacts, blocked, crushed, ok] = cpp;
    copy(c.position, position);
    copy(c.blocked, blocked);
    copy(c.crushed, crushed);
    copy(c.contacts, contacts);
  }
};

template <int D>
struct Fields<CharacterSettings<D>> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [shape, max_slope_degrees, step_height, snap_distance, gravity, layer, mask, corner_correction,
           keeps_ground_velocity, reports_contacts, mass] = cpp;
    copy(c.max_slope_degrees, max_slope_degrees);
    copy(c.shape, shape);
    copy(c.step_height, step_height);
    copy(c.snap_distance, snap_distance);
    copy(c.gravity, gravity);
    copy(c.layer, layer);
    copy(c.mask, mask);
    copy(c.corner_correction, corner_correction);
    copy(c.keeps_ground_velocity, keeps_ground_velocity);
    copy(c.reports_contacts, reports_contacts);
    copy(c.mass, mass);
  }
};

template <int D>
struct Fields<Ride<D>> {
  static constexpr std::size_t c_fields = 6;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [remainder, conveyor_velocity, crushers] = cpp;
    copy(c.remainder, remainder);
    copy(c.conveyor_velocity, conveyor_velocity);
    for (std::size_t i = 0; i < crushers.size(); ++i) copy(c.crushers[i], crushers[i]);
  }
};

template <int D>
struct Fields<CharacterState<D>> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [position, velocity, up, ground, ground_collider, ground_normal, footing, ground_character, ground_velocity,
           slide_normal, ride] = cpp;
    copy(c.position, position);
    copy(c.velocity, velocity);
    copy(c.up, up);
    copy(c.ground, ground);
    copy(c.ground_collider, ground_collider);
    copy(c.ground_normal, ground_normal);
    copy(c.footing, footing);
    copy(c.ground_character, ground_character);
    copy(c.ground_velocity, ground_velocity);
    copy(c.slide_normal, slide_normal);
    copy(c.ride, ride);
  }
};

template <int D>
struct Fields<Input<D>> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = cpp;
    copy(c.has_move, c.move, move);
    copy(c.jump, jump);
    copy(c.drop, drop);
    copy(c.has_launch, c.launch, launch);
    copy(c.displacement, displacement);
    copy(c.gravity_scale, gravity_scale);
    copy(c.launch_is_jump, launch_is_jump);
    copy(c.has_fly, c.fly, fly);
  }
};

template <int D>
struct Fields<Step<D>> {
  static constexpr std::size_t c_fields = 12;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [motion, step_rise, jumped, landed, stepped_up, hit_ceiling, crushed, ok, out_of_bounds, crushed_by,
           carried_turn, contacts] = cpp;
    copy(c.motion, motion);
    copy(c.step_rise, step_rise);
    copy(c.jumped, jumped);
    copy(c.landed, landed);
    copy(c.stepped_up, stepped_up);
    copy(c.hit_ceiling, hit_ceiling);
    copy(c.crushed, crushed);
    copy(c.out_of_bounds, out_of_bounds);
    copy(c.refused, !ok);
    copy(c.crushed_by, crushed_by);
    copy(c.carried_turn, carried_turn);
    copy(c.contacts, contacts);
  }
};

template <>
struct Fields<MotorSettings> {
  static constexpr std::size_t c_fields = 20;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [speed, jump_height, acceleration, friction, air_acceleration, air_friction, min_jump_height, terminal_speed,
           coyote_time, jump_buffer, run_speed, climb_speed, swim_speed, swim_acceleration, float_speed,
           wall_slide_speed, wall_jump_speed, grabs_ledges, ladder_layers, water_layers] = cpp;
    copy(c.speed, speed);
    copy(c.jump_height, jump_height);
    copy(c.acceleration, acceleration);
    copy(c.friction, friction);
    copy(c.air_acceleration, air_acceleration);
    copy(c.air_friction, air_friction);
    copy(c.min_jump_height, min_jump_height);
    copy(c.terminal_speed, terminal_speed);
    copy(c.coyote_time, coyote_time);
    copy(c.jump_buffer, jump_buffer);
    copy(c.run_speed, run_speed);
    copy(c.climb_speed, climb_speed);
    copy(c.swim_speed, swim_speed);
    copy(c.swim_acceleration, swim_acceleration);
    copy(c.float_speed, float_speed);
    copy(c.wall_slide_speed, wall_slide_speed);
    copy(c.wall_jump_speed, wall_jump_speed);
    copy(c.grabs_ledges, grabs_ledges);
    copy(c.ladder_layers, ladder_layers);
    copy(c.water_layers, water_layers);
  }
};

template <>
struct Fields<Motor> {
  static constexpr std::size_t c_fields = 12;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [coyote_left, buffer_left, rise_speed, was_held, jumped, mode, collider, wall_normal, regrab_left,
           fly_velocity, mantle_rise, mantle_advance] = cpp;
    copy(c.coyote_left, coyote_left);
    copy(c.buffer_left, buffer_left);
    copy(c.rise_speed, rise_speed);
    copy(c.was_held, was_held);
    copy(c.jumped, jumped);
    copy(c.mode, mode);
    copy(c.collider, collider);
    copy(c.wall_normal, wall_normal);
    copy(c.regrab_left, regrab_left);
    copy(c.fly_velocity, fly_velocity);
    copy(c.mantle_rise, mantle_rise);
    copy(c.mantle_advance, mantle_advance);
  }
};

template <int D>
struct Fields<Controls<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [stick, jump, air_jump, drop, run] = cpp;
    copy(c.stick, stick);
    copy(c.jump, jump);
    copy(c.air_jump, air_jump);
    copy(c.drop, drop);
    copy(c.run, run);
  }
};

/// In C the states have an array of their own.
template <int D>
struct Fields<CharacterEntry<D>> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [id, tag, is_enabled, previous_position, state] = cpp;
    copy(c.is_enabled, is_enabled);
    copy(c.id, id);
    copy(c.tag, tag);
    copy(c.previous_position, previous_position);
  }
};

template <int D>
struct Fields<Ledge<D>> {
  static constexpr std::size_t c_fields = 6;
  static void pair(auto& c, auto& cpp, auto& copy) {
    static_assert(detail::has_fields<Ledge<D>, 5>);
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.height, cpp.height);
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.has_standing, c.standing, cpp.standing);
  }
};

template <int D>
struct Fields<PositionSearch<D>> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [around, distance, on_ground, up] = cpp;
    copy(c.around, around);
    copy(c.distance, distance);
    copy(c.on_ground, on_ground);
    copy(c.up, up);
  }
};

template <>
struct Fields<Party> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [collider, character, tag, is_trigger, tile] = cpp;
    copy(c.collider, collider);
    copy(c.character, character);
    copy(c.tag, tag);
    copy(c.is_trigger, is_trigger);
    copy(c.tile, tile);
  }
};

template <>
struct Fields<ContactEvent> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [began, a, b] = cpp;
    copy(c.began, began);
    copy(c.a, a);
    copy(c.b, b);
  }
};

template <>
struct Fields<TriggerEvent> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [entered, trigger, occupant] = cpp;
    copy(c.entered, entered);
    copy(c.trigger, trigger);
    copy(c.occupant, occupant);
  }
};

template <int D>
struct Fields<ContactPair<D>> {
  static constexpr std::size_t c_fields = 6;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [self, other, point, normal, depth, closing_speed] = cpp;
    copy(c.closing_speed, closing_speed);
    copy(c.depth, depth);
    copy(c.self, self);
    copy(c.other, other);
    copy(c.point, point);
    copy(c.normal, normal);
  }
};

}  // namespace sidle::c
