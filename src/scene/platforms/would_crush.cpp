// A copy of the part of the scene that the move can affect takes a real tick, so the answer is that of the tick.
#include "scene/platforms/would_crush.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "scene/character_proxy.hpp"
#include "scene/push.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

// A push and the slip out of it take a character at most this many times as far as the collider goes.
constexpr float furthest_push = 4;

template <int D>
Bounds<D> coming_sweep_of(const SceneData<D>& scene, const PlatformMove<D>& move) {
  const Collider<D>& collider = *scene.colliders().find(move.collider);
  return swept_bounds(move, collider.bounds, world_bounds(posed(collider.def, move.to)));
}

/// The part of a scene in which characters and moving colliders can act on each other, starting from one move.
template <int D>
class AffectedRegion {
 public:
  AffectedRegion(const SceneData<D>& scene, const PlatformMove<D>& move)
      : scene_(scene), core_(coming_sweep_of(scene, move)), margin_(push_of(move, core_)) {
    while (grow()) {
    }
  }

  Bounds<D> bounds() const { return grown(core_, splat<D>(margin_)); }
  bool has_characters() const { return has_characters_; }
  bool includes(const Character<D>& character) const {
    return character.is_enabled && meet(bounds(), reach_of(character));
  }

 private:
  /// Returns whether it did.
  bool grow() {
    const Bounds<D> before = bounds();
    for (const PlatformMove<D>& move : scene_.moves) {
      const Bounds<D> sweep = coming_sweep_of(scene_, move);
      const float push = push_of(move, sweep);
      if (meet(bounds(), grown(sweep, splat<D>(push)))) margin_ = max(margin_, push);
    }
    for (const std::uint32_t index : scene_.roster.indices) {
      if (!includes(scene_.characters[index])) continue;
      core_ = merged(core_, reach_of(scene_.characters[index]));
      has_characters_ = true;
    }
    return !holds(before, bounds());
  }

  static float push_of(const PlatformMove<D>& move, const Bounds<D>& sweep) {
    const float arm = length(upper(sweep.max - move.to.position, move.to.position - sweep.min));
    return furthest_push * (length(move.to.position - move.from.position) + arm * swing_of(turn_of(move)));
  }

  /// It may leave an overlap by its own size, and goes on at the velocity that it kept.
  Bounds<D> reach_of(const Character<D>& character) const {
    const Bounds<D> body = bounds_of(proxy_of(character));
    const float coasted = length(character.state.ground_velocity) * max(scene_.last_dt, 0.f);
    return grown(body, splat<D>(length(body.max - body.min) + coasted));
  }

  const SceneData<D>& scene_;
  Bounds<D> core_;  // the move and the characters
  float margin_;
  bool has_characters_ = false;
};

/// Some of the colliders and characters of a scene, in one of their own. Their ids keep their order.
template <int D>
class SceneExcerpt {
 public:
  SceneExcerpt(const SceneData<D>& whole, const AffectedRegion<D>& region, ColliderId mover) : whole_(whole) {
    colliders_.push_back(mover.index);
    whole.colliders().for_each_near(region.bounds(), [&](const Collider<D>& collider) { choose(collider.id); });
    for (const PlatformMove<D>& move : whole.moves) {
      if (meet(region.bounds(), coming_sweep_of(whole, move))) choose(move.collider);
    }
    for (const std::uint32_t index : whole.roster.indices) {
      if (!region.includes(whole.characters[index])) continue;
      characters_.push_back(index);
      choose(whole.characters[index].state.ground_collider);
    }
    for (std::vector<std::uint32_t>* list : {&colliders_, &characters_}) {
      std::sort(list->begin(), list->end());
      list->erase(std::unique(list->begin(), list->end()), list->end());
    }
  }

  /// The scene after a tick in which that collider goes to `goal`.
  Scene<D> after_tick(ColliderId mover, const Pose<D>& goal) const {
    Scene<D> scene({.simd = whole_.colliders().simd, .on_error = [](std::string_view /*message*/) {}});
    for (const std::uint32_t index : colliders_) {
      const Collider<D>& collider = whole_.colliders().colliders[index];
      // Past the scene's records, which would read every cell of a grid.
      const ColliderId id = Access::data(scene).world.add(collider.def);
      if (const PlatformMove<D>* move = whole_.find_move(collider.id)) scene.move_to(id, move->to);
    }
    scene.move_to(own(mover), goal);
    for (const std::uint32_t index : characters_) add_copy(whole_.characters[index], scene);
    Access::data(scene).mode_use = whole_.mode_use;
    Access::data(scene).changes = whole_.changes;
    Access::data(scene).has_platforms = true;
    scene.tick(max(whole_.last_dt, 0.f));
    return scene;
  }

  const std::vector<std::uint32_t>& characters() const { return characters_; }

  ColliderId own(ColliderId id) const { return own(id, whole_.colliders().find(id) != nullptr, colliders_); }

 private:
  void choose(ColliderId id) {
    if (whole_.colliders().find(id) != nullptr) colliders_.push_back(id.index);
  }

  /// It is added at the origin, as only a state can be beyond the outer limit.
  void add_copy(const Character<D>& character, Scene<D>& scene) const {
    const CharacterId id = scene.add_character(character.settings, {});
    SceneData<D>& data = Access::data(scene);
    Character<D>& copy = data.characters[id.index];
    copy.state = own(character.state);
    copy.input = character.input;
    copy.is_disturbed = character.is_disturbed;
    copy.step.crushed = character.step.crushed;  // a crowd tries less hard to free such a one
    copy.has_motor = character.has_motor;
    if (!character.has_motor) return;
    data.motors.resize(data.characters.size());
    MotorData<D>& motor = data.motors[id.index] = whole_.motors[character.id.index];
    motor.motor.collider = own(motor.motor.collider);
  }

  /// One that is left out becomes stale.
  template <class Id>
  static Id own(Id id, bool is_alive, const std::vector<std::uint32_t>& chosen) {
    if (!id) return id;
    const auto place = std::lower_bound(chosen.begin(), chosen.end(), id.index);
    const bool is_chosen = is_alive && place != chosen.end() && *place == id.index;
    return {static_cast<std::uint32_t>(is_chosen ? place - chosen.begin() : chosen.end() - chosen.begin()), 1};
  }

  CharacterState<D> own(CharacterState<D> state) const {
    state.ground_collider = own(state.ground_collider);
    state.ground_character = own(state.ground_character, whole_.find(state.ground_character) != nullptr, characters_);
    for (ColliderId& crusher : state.ride.crushers) crusher = own(crusher);
    return state;
  }

  const SceneData<D>& whole_;
  std::vector<std::uint32_t> colliders_;  // indices in the whole; sorted
  std::vector<std::uint32_t> characters_;
};

}  // namespace

template <int D>
CharacterId first_crushed_by(const SceneData<D>& scene, const PlatformMove<D>& move) {
  const AffectedRegion<D> region(scene, move);
  if (!region.has_characters()) return {};
  const SceneExcerpt<D> excerpt(scene, region, move.collider);
  const Scene<D> moved = excerpt.after_tick(move.collider, move.to);
  std::optional<Scene<D>> unmoved;
  for (std::size_t i = 0; i < excerpt.characters().size(); ++i) {
    const Character<D>& character = Access::data(moved).characters[i];
    if (!character.step.crushed) continue;
    // It may press one character into another, or into another platform.
    if (!is_crushed_by(character, excerpt.own(move.collider))) {
      if (!unmoved) unmoved = excerpt.after_tick(move.collider, move.from);
      if (Access::data(*unmoved).characters[i].step.crushed) continue;
    }
    return scene.characters[excerpt.characters()[i]].id;
  }
  return {};
}

template CharacterId first_crushed_by(const SceneData<2>&, const PlatformMove<2>&);
template CharacterId first_crushed_by(const SceneData<3>&, const PlatformMove<3>&);

}  // namespace sidle::detail
