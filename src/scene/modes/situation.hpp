// What each of a motor's modes starts from: the motor, its controls, and the character in its world.
#pragma once

#include <cstdint>
#include <optional>

#include "movement/tuned_motor.hpp"
#include "scene/probes/character_query.hpp"

namespace sidle::detail {

/// The arguments of `drive`, which have no fault.
template <int D>
struct DriveCall {
  const World<D>& world;
  const MotorSettings& settings;
  const MotorTuning& tuning;
  Motor& motor;
  const CharacterSettings<D>& character;
  const CharacterState<D>& state;
  const Controls<D>& controls;
  float dt;
};

/// Heights count from the feet, and lengths are in world units.
template <int D>
struct Situation : DriveCall<D> {
  explicit Situation(const DriveCall<D>& call);

  /// The first hit on a ladder or on water: whatever is on these layers and does not block the character.
  std::optional<Hit<D>> cast_at_volumes(std::uint32_t layers, const Shape<D>& shape, Vec<D> from, Vec<D> motion) const;

  float height_of(Vec<D> point) const { return dot(point - this->state.position, up) + height / 2; }
  Vec<D> at_height(Vec<D> point, float level) const { return point + up * (level - height_of(point)); }

  /// The velocity that covers `way` in this tick, or as much of it as `speed` does.
  Vec<D> velocity_over(Vec<D> way, float speed) const;
  float climb_speed() const;

  /// Whether the stick is out of its dead zone, and within 60 degrees of a direction. For one that `holds` on by it the
  /// angle is wider, so that an unsteady thumb does not let go and take hold in turns.
  bool aims_along(Vec<D> direction, bool holds = false) const;
  /// By a press in this tick, or one that waits in the buffer.
  bool wants_to_jump() const;
  /// Whether something other than the motor has changed the character's velocity since it last held on.
  bool is_thrown() const;

  /// The input of a walk, by this tuning. With `may_jump`, a press jumps off the ground too.
  Input<D> walk(const MotorTuning& with, bool may_jump = false) const;
  /// The input of a jump from a ladder, a ledge or a wall, which leaves the wall at `speed`.
  Input<D> jump_off(Vec<D> wall_normal, float speed) const;
  /// Ends a hold, and keeps the character from the next for a moment.
  void let_go() const;
  /// Makes this the mode of the tick, and gives its input.
  Input<D> fly(MotorMode mode, const Surface<D>& surface, Vec<D> wall_normal, Vec<D> velocity,
               Vec<D> displacement = {}) const;

  Vec<D> last_wall_normal() const;

  CharacterQuery<D> query;
  Vec<D> up;
  Vec<D> stick;  // no longer than 1
  float height;  // of the body, with its skin
  float radius;  // half its width, with its skin
  float margin;  // a gap that is too small to see, and too large for rounding to close
};

inline Vec2 sideways_of(Vec2 up) { return {up.y, -up.x}; }

inline Vec3 in_3d(Vec2 v) { return {v.x, v.y, 0}; }
inline Vec3 in_3d(Vec3 v) { return v; }

template <int D>
Vec<D> from_3d(Vec3 v) {
  Vec<D> result;
  for (int axis = 0; axis < D; ++axis) result[axis] = v[axis];
  return result;
}

}  // namespace sidle::detail
