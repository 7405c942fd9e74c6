/// @file
/// The kinematic character controller: shared settings, a small state, and one function from state to state.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <sidle/collider.hpp>
#include <sidle/contacts.hpp>
#include <sidle/result.hpp>
#include <sidle/shape.hpp>
#include <sidle/vec.hpp>
#include <sidle/world.hpp>

namespace sidle {

/// What a character stands on.
enum class Ground : std::uint8_t {
  air,    ///< Nothing.
  steep,  ///< A face that is too steep to stand on, so it slides.
  ground  ///< A walkable face, the edge of a step, steep faces that hold it up between them, or a `floor`.
};

/// What a kind of character is like.
template <int D>
struct CharacterSettings {
  /// In 2D, a circle, or a box, which never rotates and needs an `up` along an axis.
  /// In 3D, a sphere, or a capsule, which stands along the character's `up`. It keeps a skin of 1/35 of its radius
  /// between itself and every surface.
  Shape<D> shape = {};

  /// The steepest slope that it stands on, inclusive, from 0 to 89 degrees.
  float max_slope_degrees = 50;

  /// The highest edge that it walks up without a jump, in world units; by default, a sixth of its height.
  /// Too small, and stairs stop it; too large, and it walks onto tables.
  std::optional<float> step_height = {};

  /// How far the ground may drop away in one step while it stays on it, in world units; by default, half its width.
  /// Too small, and it hops down stairs; too large, and it is pulled down ledges that it should fall from.
  std::optional<float> snap_distance = {};

  /// Acceleration against `up`, in world units a second squared.
  /// With 0, the default in 2D, `move` steers along every axis, and only a collider's or a tile's `floor` is ground:
  /// a top-down game, or flight.
  float gravity = D == 3 ? 9.81f : 0.f;

  std::uint32_t layer = 1;          ///< Bits for what it is.
  std::uint32_t mask = all_layers;  ///< Bits for what blocks it.

  /// In 2D, how far it is nudged aside to get a jump round a ceiling's corner, or without gravity a walk into a
  /// doorway, in world units. Too large, and it is drawn into openings that it was not aimed at. A capsule is round
  /// enough without.
  float corner_correction = 0;

  /// In a scene: whether it keeps the velocity of a platform or a conveyor after leaving it, until it lands.
  bool keeps_ground_velocity = true;

  /// In a scene: whether its contacts are reported. Its step lists them, and triggers notice it, either way.
  bool reports_contacts = false;

  /// In a scene: above 0, in any unit. Two that both have a mass push each other by it, and ride on each other. One
  /// without is immovable, and pushes nobody.
  std::optional<float> mass = {};
};

/// What a scene remembers of the platforms that a character has met. A game has no need to read or write it.
template <int D>
struct Ride {
  /// What rounding has taken from a rider's position, in world units. It keeps the rider from drifting on its platform.
  Vec<D> remainder = {};
  /// The part of `ground_velocity` that is a conveyor's, in world units a second.
  Vec<D> conveyor_velocity = {};
  /// The moving colliders that were pressed into it, and then null ids. It passes through them until it is free.
  std::array<ColliderId, 4> crushers = {};

  /// Whether all fields are the same.
  friend bool operator==(const Ride&, const Ride&) = default;
};

/// All that a character remembers from one step to the next. Copy it to save it; a game may write any field.
template <int D>
struct CharacterState {
  Vec<D> position = {};  ///< Of the shape's centre, in world units.

  /// In world units a second. On ground it is horizontal, and a part along `up` makes the character leave the ground.
  /// Walls take from it what points into them, and a steep face turns it. Steps, snaps and depenetration add nothing.
  Vec<D> velocity = {};

  /// Any direction; by default +y in 3D, and -y in 2D.
  Vec<D> up = {.y = D == 3 ? 1.f : -1.f};

  Ground ground = Ground::air;      ///< As the last step left it.
  ColliderId ground_collider = {};  ///< What it stands or slides on; null in the air.
  Vec<D> ground_normal = {};        ///< Of length 1 at the point of contact; zero in the air, and on a 2D `floor`.

  /// The height above ground: how far below the centre the last walkable face lay, in world units. Step heights count
  /// from there. A game has no need to read or write it.
  float footing = 0;

  /// In a scene, set in place of `ground_collider` where it stands on another character.
  CharacterId ground_character = {};
  /// In a scene, the velocity at which its ground carries it, or in the air what it kept of that. It acts on top of
  /// `velocity`, in world units a second.
  Vec<D> ground_velocity = {};

  /// The normal of the plane that the last step held `velocity` in: `up` on ground, that of a steep face or an overhang
  /// that it slides along, and otherwise zero. A game has no need to read or write it.
  Vec<D> slide_normal = {};
  Ride<D> ride = {};  ///< In a scene.

  /// Whether it stands, and so may jump. On a steep face it does not.
  constexpr bool is_on_ground() const { return ground == Ground::ground; }

  /// Bytes that any platform and any later version reads, with every bit of the state.
  std::vector<std::byte> to_bytes() const;
  /// The reverse. Bytes that are cut short, damaged, foreign or nonsense give an error.
  static Result<CharacterState> from_bytes(std::span<const std::byte> bytes);

  /// Whether all fields are the same, as after a prediction that was right.
  friend bool operator==(const CharacterState&, const CharacterState&) = default;
};

/// What a character tries to do in one step.
template <int D>
struct Input {
  /// The velocity to steer at, in world units a second; its part along `up` is ignored. On ground the heading is
  /// kept, and the speed is measured along the ground. Without it, the character keeps its momentum, so to stop
  /// give a vector of zeros and not `{}`.
  std::optional<Vec<D>> move = {};

  /// An upward speed to leave the ground with, in world units a second. It is dropped unless the character is on
  /// ground.
  float jump = 0;

  /// Falls through the one-way platform underfoot, and no other. A `jump` overrules it.
  bool drop = false;

  /// Sets the velocity, all of it, and leaves the ground, wherever the character is: a dash, a wall jump, knockback.
  /// In world units a second. In this step it overrules `move`, `fly` and `jump`. `ground_velocity` still acts on top.
  std::optional<Vec<D>> launch = {};

  /// Root motion, in world units. It is swept on top of the rest, and never becomes velocity. On ground it is laid
  /// along the ground, unless it rises as fast as a jump that is higher than both the step height and the snap
  /// distance.
  Vec<D> displacement = {};

  float gravity_scale = 1;  ///< Multiplies gravity in this step.

  /// The step reports `launch` as a jump. A motor sets it, as a jump that begins off the ground is a `launch`.
  bool launch_is_jump = false;

  /// Free movement, as on a ladder or in water: a velocity along every axis, in world units a second. While it is set
  /// gravity does not act, and it overrules `move` and `jump`. The character still lands on ground, leaves it, and
  /// stops at a roof.
  std::optional<Vec<D>> fly = {};
};

/// What happened in one step.
template <int D>
struct Step {
  Vec<D> motion = {};             ///< How far it got, in world units.
  float step_rise = 0;            ///< World units gained on steps, or if negative lost on them, to smooth a camera.
  bool jumped = false;            ///< A jump began: `jump` acted, or a `launch` that is a jump.
  bool landed = false;            ///< It came to ground from the air or from a steep face.
  bool stepped_up = false;        ///< It climbed on the edge of a step.
  bool hit_ceiling = false;       ///< A ceiling ended its rise.
  bool crushed = false;           ///< It is in an overlap with no way out nearby, or was run over.
  bool ok = false;                ///< False after an invalid argument or a move that is too long.
  bool out_of_bounds = false;     ///< The outer limit held it, 2^20 radii from the origin.
  ColliderId crushed_by = {};     ///< In a scene, the moving collider that crushes it, if one does.
  Rotation<D> carried_turn = {};  ///< In a scene, how its platform rotated, for the game to rotate it along.

  /// What the character touches at the end, floors, walls and ceilings together; and after those, whatever else
  /// deflected, stopped, supported or pushed it on the way.
  Contacts<D> contacts = {};
};

using CharacterSettings2 = CharacterSettings<2>;  ///< `CharacterSettings` in 2D.
using CharacterSettings3 = CharacterSettings<3>;  ///< `CharacterSettings` in 3D.
using CharacterState2 = CharacterState<2>;        ///< `CharacterState` in 2D.
using CharacterState3 = CharacterState<3>;        ///< `CharacterState` in 3D.
using Input2 = Input<2>;                          ///< `Input` in 2D.
using Input3 = Input<3>;                          ///< `Input` in 3D.
using Step2 = Step<2>;                            ///< `Step` in 2D.
using Step3 = Step<3>;                            ///< `Step` in 3D.

/// Advances a character by `dt` seconds. It writes only `state`, so many threads may step in one world at once.
/// A step that is not `ok` leaves the state as it was, and tells the error handler why. A position beyond the outer
/// limit is an invalid argument, and a move of over 4,096 radii is too long unless it meets next to nothing.
Step2 step(const World2& world, const CharacterSettings2& settings, CharacterState2& state, const Input2& input,
           float dt);
/// The same in 3D.
Step3 step(const World3& world, const CharacterSettings3& settings, CharacterState3& state, const Input3& input,
           float dt);

}  // namespace sidle
