// A sealed yard in which a crowd mills about among machines, while a seeded hand keeps changing both.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/scene.hpp>

#include "support/dice.hpp"
#include "support/scenery.hpp"

namespace sidle::test {

template <int D>
bool is_same_state(const CharacterState<D>& a, const CharacterState<D>& b) {
  return a.position == b.position && a.velocity == b.velocity && a.ground == b.ground &&
         a.ground_collider == b.ground_collider && a.ground_normal == b.ground_normal && a.footing == b.footing &&
         a.ground_character == b.ground_character && a.ground_velocity == b.ground_velocity;
}

struct YardPlan {
  std::uint32_t seed = 1;
  std::size_t walkers = 24;
  bool has_machines = true;  ///< Moving colliders and conveyors.
  bool walkers_collide = true;
  bool is_careless = false;  ///< Whether solid things may appear inside walkers.
};

/// In metres, with +y up in both dimensions. Its walls are sheets, and one more at x = 0 cuts it in two halves.
template <int D>
class Yard {
 public:
  static constexpr float dt = 1.f / 60;
  static constexpr float height = 7;
  static constexpr std::uint64_t fixed_tag = 1;  // of what is never moved or edited
  static constexpr Vec<D> up = {.y = 1};

  struct Walker {
    CharacterId id = {};
    Input<D> input = {};  // for the next tick
    bool is_east = false;
  };

  /// It shuttles between `home - stroke` and `home + stroke`, and spins. A prop does neither.
  struct Machine {
    ColliderId id = {};
    Vec<D> home = {};
    Vec<D> stroke = {};
    float pace = 0;  // radians of its cycle a second
    Vec3 axis = {0, 1, 0};
    float spin = 0;  // radians a second
  };

  explicit Yard(YardPlan plan) : plan_(plan), dice_(plan.seed), half_width_(half_width_for(plan.walkers)) {
    build_walls();
    for (std::size_t i = 0; i < plan.walkers / 4; ++i) {
      scene.add(
          {.shape = any_box(0.3f, 1.5f), .position = any_place(0, 0.5f), .rotation = any_turn(), .tag = fixed_tag});
    }
    for (std::size_t i = 0; i < plan.walkers / 2; ++i) machines.push_back(new_machine());
    for (std::size_t i = 0; i < plan.walkers; ++i) walkers.push_back(new_walker());
  }

  /// Adds, removes, teleports or edits one thing, now and then.
  void meddle() {
    if (dice_.below(4) == 0) meddle_with(walkers[dice_.below(walkers.size())]);
    if (dice_.below(8) == 0) meddle_with(machines[dice_.below(machines.size())]);
    if constexpr (D == 2) {
      if (dice_.below(8) == 0) flip_a_tile();
    }
  }

  /// Gives the walkers their inputs and the machines their poses for the next tick.
  void steer() {
    ++ticks_;
    for (Walker& walker : walkers) {
      walker.input = dice_.below(40) == 0 ? any_input() : Input<D>{.move = walker.input.move};
      scene.set_input(walker.id, walker.input);
    }
    for (const Machine& machine : machines) {
      if (machine.pace != 0 || machine.spin != 0) scene.move_to(machine.id, pose_of(machine));
    }
  }

  bool is_in_its_half(const Walker& walker) const {
    const Vec<D> at = scene.state(walker.id).position;
    return (at.x > 0) == walker.is_east && at.y > 0 && at.y < height && std::abs(at.x) < half_width_ &&
           (D == 2 || std::abs(at[2]) < half_width_);
  }

  Scene<D> scene;
  std::vector<Walker> walkers;
  std::vector<Machine> machines;

 private:
  static float half_width_for(std::size_t walkers) {
    const auto count = static_cast<float>(walkers);
    return std::ceil(D == 2 ? 0.7f * count : std::sqrt(count));
  }

  void build_walls() {
    const float w = half_width_;
    const std::vector<Vec2> line = {{0, 0}, {w, 0}, {w, height}, {-w, height}, {-w, 0}, {0, 0}, {0, height}};
    if constexpr (D == 2) {
      scene.add({.shape = *Polyline2::create(line), .tag = fixed_tag});
      tiles_ =
          scene.add({.shape = *TileGrid::create({.width = 2 * static_cast<int>(w), .height = 3}), .position = {-w, 0}});
    } else {
      scenery::Piece walls = scenery::profile(line, w);
      for (const float z : {-w, w}) walls += scenery::quad({-w, 0, z}, {w, 0, z}, {w, height, z}, {-w, height, z});
      scene.add({.shape = walls.mesh(), .tag = fixed_tag});
    }
  }

  Vec<D> any_level(float reach) {
    Vec<D> v = {.x = dice_.between(-reach, reach)};
    if constexpr (D == 3) v.z = dice_.between(-reach, reach);
    return v;
  }

  Vec<D> any_place(float lowest, float highest) {
    const Vec<D> level = any_level(half_width_);
    return level + up * dice_.between(lowest, highest);
  }

  Box<D> any_box(float least, float most) {
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.size[axis] = dice_.between(least, most);
    return box;
  }

  static Rotation<D> turn_of([[maybe_unused]] Vec3 axis, float radians) {
    if constexpr (D == 2) return Rotation2::by(radians);
    if constexpr (D == 3) return Rotation3::about(axis, radians);
  }

  Rotation<D> any_turn() {
    const Vec3 axis = dice_.within(1);
    return turn_of(axis, dice_.between(-3, 3));
  }

  Input<D> any_input() {
    const std::size_t kind = dice_.below(16);
    if (kind < 6) return {.move = Vec<D>{}};
    if (kind == 6) return {.launch = any_level(30) + up * 8};
    return {.move = any_level(kind == 7 ? 40 : 5), .jump = kind > 12 ? 6.f : 0.f, .drop = kind == 8};
  }

  CharacterSettings<D> any_settings() {
    const float radius = dice_.between(0.25f, 0.45f);
    const float tall = dice_.between(2 * radius, 1.7f);
    CharacterSettings<D> settings{.gravity = 15, .layer = 2, .mask = plan_.walkers_collide ? all_layers : ~2U};
    settings.keeps_ground_velocity = dice_.below(4) != 0;
    if constexpr (D == 2) settings.shape = dice_.below(3) == 0 ? Shape2(Circle2{radius}) : Box2{{2 * radius, tall}};
    if constexpr (D == 3) settings.shape = Capsule3{radius, tall};
    return settings;
  }

  /// Clear of colliders, but not always of other walkers.
  void drop_anywhere(Walker& walker) {
    Vec<D> at;
    do {
      at = any_place(1, height - 1);
    } while (!scene.world().fits(scene.settings(walker.id).shape, at));
    scene.set_state(walker.id, {.position = at, .up = up});
    walker.is_east = at.x > 0;
  }

  Walker new_walker() {
    Walker walker{.id = scene.add_character(any_settings(), {}), .input = any_input()};
    drop_anywhere(walker);
    return walker;
  }

  void meddle_with(Walker& walker) {
    const std::size_t kind = dice_.below(4);
    if (kind == 0) {
      scene.remove(walker.id);
      walker = new_walker();
    } else if (kind == 1 && scene.is_enabled(walker.id)) {
      scene.set_enabled(walker.id, false);
    } else if (const CharacterSettings<D> settings = any_settings(); kind == 2 && scene.is_enabled(walker.id)) {
      if (scene.world().fits(settings.shape, scene.state(walker.id).position)) scene.set_settings(walker.id, settings);
    } else {
      scene.set_enabled(walker.id, true);
      drop_anywhere(walker);
    }
  }

  /// A lift, a pusher, a turntable, a paddle wheel, a conveyor, a trigger or a crate. Lifts reach floor and ceiling.
  ColliderDef<D> design(Machine& machine) {
    machine = {.id = machine.id, .home = any_place(0.2f, 1.5f)};
    ColliderDef<D> def{.shape = any_box(0.3f, 2.5f)};
    const float pace = dice_.between(0.5f, 4);
    const std::size_t kind = plan_.has_machines ? dice_.below(9) : 7 + dice_.below(2);
    if (kind <= 1) machine = {machine.id, machine.home + up * 2, up * 3, pace};
    if (kind == 1) def.one_way = up;
    if (kind == 2 || kind == 6) machine = {machine.id, machine.home, any_level(4), pace};
    if (kind == 3 || kind == 4) machine.spin = pace;
    if (kind == 4) machine.axis = dice_.within(1);
    if (kind == 5) def.surface_velocity = any_level(4);
    def.trigger = kind == 6 || kind == 7;
    const Pose<D> pose = pose_of(machine);
    def.position = pose.position;
    def.rotation = pose.rotation;
    return def;
  }

  ColliderDef<D> design_in_the_clear(Machine& machine) {
    for (;;) {
      ColliderDef<D> def = design(machine);
      if (def.trigger || is_clear(def)) return def;
    }
  }

  bool is_clear(const ColliderDef<D>& def) const {
    if (plan_.is_careless) return true;
    World<D> alone;
    alone.add(def);
    return std::ranges::all_of(walkers, [&](const Walker& walker) {
      return alone.fits(scene.settings(walker.id).shape, scene.state(walker.id).position);
    });
  }

  Pose<D> pose_of(const Machine& machine) const {
    const float seconds = static_cast<float>(ticks_) * dt;
    return {machine.home + machine.stroke * sin_cos(machine.pace * seconds).sin,
            turn_of(machine.axis, machine.spin * seconds)};
  }

  Machine new_machine() {
    Machine machine;
    const ColliderDef<D> def = design_in_the_clear(machine);
    machine.id = scene.add(def);
    return machine;
  }

  void meddle_with(Machine& machine) {
    const std::size_t kind = dice_.below(3);
    if (kind == 0) {
      scene.remove(machine.id);
      machine = new_machine();
    } else if (kind == 1) {
      scene.replace(machine.id, design_in_the_clear(machine));
    } else {
      Machine moved = machine;
      moved.home = any_place(0.2f, 3);
      ColliderDef<D> def = *scene.world().get(machine.id);
      def.position = pose_of(moved).position;
      if (is_clear(def) && scene.teleport(machine.id, pose_of(moved))) machine = moved;
    }
  }

  void flip_a_tile() requires(D == 2) {
    const Cell cell = scene.world().cell_at(tiles_, any_place(0, 2.9f));
    const bool is_filled =
        dice_.below(4) == 0 && is_clear({.shape = Box2{{1, 1}}, .position = scene.world().centre_of(tiles_, cell)});
    scene.set_tile(tiles_, cell, {.id = is_filled ? 1U : 0U});
  }

  YardPlan plan_;
  Dice dice_;
  float half_width_;
  ColliderId tiles_;
  int ticks_ = 0;
};

}  // namespace sidle::test
