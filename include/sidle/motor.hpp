/// @file
/// A motor: it turns a stick and a jump button into a character's input, on the ground and in the air, and on ladders,
/// in water and at walls and ledges.
///
///     scene.set_motor(id, handling);  // once
///     scene.set_controls(id, {.stick = stick, .jump = held});
///     scene.tick(dt);
///
/// A game without a scene keeps a `Motor` for each character, and calls `drive` before each `step`.
#pragma once

#include <cstdint>
#include <optional>

#include <sidle/character.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// By default, a trigger or a tile on this layer is a ladder.
inline constexpr std::uint32_t ladder_layer = 1U << 28U;
/// By default, a trigger or a tile on this layer is water.
inline constexpr std::uint32_t water_layer = 1U << 29U;

/// How a kind of character handles. The defaults follow from the first two fields, so any unit of length will do.
/// Accelerations are in world units a second squared. Without gravity those of the ground apply, and nobody jumps.
struct MotorSettings {
  float speed = 4;        ///< With the stick tilted fully, in world units a second.
  float jump_height = 1;  ///< With the button held, in world units. With 0 it never jumps.

  /// Towards the velocity that the stick asks for; by default, to full speed in 0.1 s.
  /// Too low, and it turns as on ice; too high, and a tap is no longer a small step.
  std::optional<float> acceleration = {};
  /// Takes its place while the stick is let go or asks for less speed; by default, to rest in 0.08 s.
  std::optional<float> friction = {};
  /// `acceleration` off the ground; by default, to full speed in 0.2 s.
  std::optional<float> air_acceleration = {};
  /// `friction` off the ground; by default, to rest in 0.5 s.
  std::optional<float> air_friction = {};

  /// The height of a tap, in world units; by default, a third of `jump_height`. Set it to `jump_height` for jumps that
  /// are all alike.
  std::optional<float> min_jump_height = {};
  /// Gravity speeds a fall up to this, in world units a second; by default, three times `speed` or that of a jump,
  /// whichever is more. It never brakes a fall that is faster already.
  std::optional<float> terminal_speed = {};

  /// Coyote time: for how many seconds after walking off an edge it may still jump. Too long, and it jumps on air.
  float coyote_time = 0.1f;
  /// For how many seconds a press in the air waits for the landing. Too long, and it jumps when nobody expects it to.
  float jump_buffer = 0.1f;

  /// Takes the place of `speed` while `Controls::run` is held; by default, 1.75 times that.
  std::optional<float> run_speed = {};

  // What follows acts under gravity alone. Speeds are in world units a second.

  /// On a ladder, along a ledge and onto it; by default, 0.6 times `speed`.
  std::optional<float> climb_speed = {};
  /// In water, in any direction; by default, half of `speed`.
  std::optional<float> swim_speed = {};
  /// It also brakes a plunge; by default, twice gravity, so that a dive is half as deep as its fall was high.
  std::optional<float> swim_acceleration = {};
  /// At which it rises to the surface by itself; by default, half of `swim_speed`. With 0 it stays at any depth.
  std::optional<float> float_speed = {};

  /// If set, it falls no faster than this while the stick pushes at a wall.
  std::optional<float> wall_slide_speed = {};
  /// If set, a press beside a wall is a jump that leaves the wall at this speed.
  std::optional<float> wall_jump_speed = {};
  /// Whether it hangs from a ledge that the stick pushes at while it falls past, and can mantle from there.
  bool grabs_ledges = false;

  std::uint32_t ladder_layers = ladder_layer;  ///< Bits for what it climbs; 0 for nothing.
  std::uint32_t water_layers = water_layer;    ///< Bits for what it swims in; 0 for nothing.
};

/// What a motor makes its character do.
enum class MotorMode : std::uint8_t {
  walk,        ///< It stands, walks, runs, jumps or falls, as its state tells.
  climb,       ///< It is on a ladder.
  swim,        ///< It swims or floats.
  wall_slide,  ///< It slides down a wall.
  hang,        ///< It hangs from a ledge.
  mantle       ///< It pulls itself onto a ledge.
};

/// All that a motor remembers. Without a scene, copy it along with the character's state to save it, and reset it at a
/// teleport.
struct Motor {
  float coyote_left = 0;  ///< In seconds.
  float buffer_left = 0;  ///< In seconds.
  float rise_speed = 0;   ///< In world units a second, of a jump that letting go would cut short; otherwise 0.
  bool was_held = false;  ///< The jump button, in the last call.
  bool jumped = false;    ///< The last call began a jump. The step then says `jumped` too.

  MotorMode mode = MotorMode::walk;  ///< As the last call chose it.
  ColliderId collider = {};          ///< The ladder, water, wall or ledge of that mode; null in a walk.
  /// Of the wall that it slides down, hangs on, mantles over or in 3D has behind its ladder; otherwise zero. It is
  /// horizontal, and in 2D its z is 0.
  Vec3 wall_normal = {};

  float regrab_left = 0;     ///< Seconds until it takes hold of a ladder or a ledge again, after letting go.
  Vec3 fly_velocity = {};    ///< The `fly` that it gave on one. Whoever then moves otherwise was thrown, and lets go.
  float mantle_rise = 0;     ///< World units that a mantle has still to go up.
  float mantle_advance = 0;  ///< World units that it then has to go forwards.

  /// Whether all fields are the same.
  friend bool operator==(const Motor&, const Motor&) = default;
};

/// The player's command for one tick: the stick and the buttons.
template <int D>
struct Controls {
  /// A direction in the world, whose length is the share of the speed; more than 1 counts as 1.
  /// Under gravity its part along `up` counts only on ladders, in water and at ledges.
  Vec<D> stick = {};
  bool jump = false;  ///< Whether the button is down. Each jump needs a new press.
  /// Lets a press jump although the character is not on ground: at a wall, or for a double jump. Such a jump comes as
  /// the input's `launch`.
  bool air_jump = false;
  /// Falls through the one-way platform underfoot. No jump begins meanwhile and a press is used up, so it may be bound
  /// to down and jump together. It also lets go of a ladder or a ledge, and dives.
  bool drop = false;
  bool run = false;  ///< Steers at `run_speed`.
};

using Controls2 = Controls<2>;  ///< `Controls` in 2D.
using Controls3 = Controls<3>;  ///< `Controls` in 3D.

/// The input for the character's next `step` or tick, which must last the same `dt` seconds. Heights and distances do
/// not depend on the tick rate. Any field may be in use, so a game that changes the result adds to `displacement`
/// and multiplies `gravity_scale`. It may set a `launch` of its own.
/// It knows no world, and so only walks. An invalid argument writes a line to standard error, leaves the motor as it
/// was, and gives an empty input.
template <int D>
Input<D> drive(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
               const CharacterState<D>& state, const Controls<D>& controls, float dt);

/// The same with ladders, water, walls and ledges, as a scene's motor has them. An invalid argument goes to the world's
/// error handler.
template <int D>
Input<D> drive(const World<D>& world, const MotorSettings& settings, Motor& motor,
               const CharacterSettings<D>& character, const CharacterState<D>& state, const Controls<D>& controls,
               float dt);

}  // namespace sidle
