/// @file
/// A scene: a world, its characters, and a tick that moves them all in one fixed order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <sidle/character.hpp>
#include <sidle/collider.hpp>
#include <sidle/debug.hpp>
#include <sidle/events.hpp>
#include <sidle/motor.hpp>
#include <sidle/probes.hpp>
#include <sidle/snapshot.hpp>
#include <sidle/world.hpp>

namespace sidle {

namespace detail {
struct Access;
template <int D>
struct SceneData;
}  // namespace detail

/// Calls `job(i)` once for each `i` below `count`, on any threads, and returns when all of those calls have.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t i)>& job)>;

/// How to run one tick.
struct TickOptions {
  /// Lets the characters step on the game's threads. The results are the same with it and without.
  ParallelFor parallel_for = {};
};

/// One character of a scene, as `read_characters` lists it.
template <int D>
struct CharacterEntry {
  CharacterId id = {};            ///< Its id in the scene.
  std::uint64_t tag = 0;          ///< The user data given to `add_character`.
  bool is_enabled = false;        ///< Whether it is switched on.
  Vec<D> previous_position = {};  ///< Before the last tick, in world units.
  CharacterState<D> state = {};   ///< As `Scene::state` gives it.
};

using CharacterEntry2 = CharacterEntry<2>;  ///< `CharacterEntry` in 2D.
using CharacterEntry3 = CharacterEntry<3>;  ///< `CharacterEntry` in 3D.

/// Owns colliders and characters. A tick does this, in this order:
///
///  1. Motors turn controls into inputs. Colliders go where `move_to` asked. They carry their riders and push whoever
///     is in their way.
///  2. Characters that overlap each other are separated.
///  3. Those with a `mass` that press on each other agree on a motion. Characters that could collide split the gap
///     between them, in proportion to how fast each closes in.
///  4. Every character takes its `step`, within its share of each gap. A follower or a rider steps after its leader.
///  5. Contacts and trigger events are gathered.
///
/// Two characters block each other if the `mask` of each has a bit of the other's `layer`, and push each other if both
/// also have a `mass`.
/// A call with an invalid argument (a stale id, NaN, a negative `dt`, a place for a character beyond the outer limit)
/// changes nothing, returns false or a null id, and is reported to the error handler.
/// Positions and motions are in world units.
template <int D>
class Scene {
 public:
  /// Without colliders or characters.
  Scene();
  /// The same, with options.
  explicit Scene(WorldOptions options);
  /// A copy has the same ids, and goes on to the same results. It shares meshes, and grids until one is edited.
  Scene(const Scene& other);
  /// As the copy constructor.
  Scene& operator=(const Scene& other);
  /// A scene that was moved from may only be assigned to or destroyed.
  Scene(Scene&& other) noexcept;
  /// As the move constructor.
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// Advances everything by `dt` seconds. Once its lists have grown to their working size, it allocates nothing.
  /// A character whose move is too long stays where it is, at rest. Its `last_step` is then not `ok`, and the error
  /// handler is told.
  bool tick(float dt, const TickOptions& options = {});

  /// Of all colliders, tiles, characters, inputs, motors, pending moves and contacts, and of the last tick's events. It
  /// is the same on every platform, within one `simulation_version`. It reads every character, but no collider or tile.
  std::uint64_t hash() const;

  /// Overwrites `snapshot` with all that changes. It costs nothing for a collider or a tile, and once the snapshot has
  /// grown to its working size it allocates nothing.
  void save(Snapshot<D>& snapshot) const;
  /// Makes this the scene that was saved, which may have been another: the same hash, and from the same calls the same
  /// states, ids and events. It visits only the colliders and tiles that differ. The lists of events are left empty,
  /// and the `WorldOptions` stay.
  void restore(const Snapshot<D>& snapshot);

  /// As in `World`, and also for characters, pending moves and the points of contacts. Each snapshot has its own
  /// origin. A shift that takes a character beyond the outer limit is an invalid argument.
  bool shift_origin(Vec<D> origin);

  // Colliders.

  /// The colliders alone, without the characters: for `get`, tiles, and queries.
  const World<D>& world() const;

  /// As `World::add`.
  ColliderId add(const ColliderDef<D>& collider);
  /// As `World::remove`.
  bool remove(ColliderId id);
  /// As `World::contains`.
  bool contains(ColliderId id) const;
  /// As `World::replace`.
  bool replace(ColliderId id, const ColliderDef<D>& collider);
  /// As `World::teleport`: it carries and pushes nobody. It cancels a `move_to`.
  bool teleport(ColliderId id, Destination<D> to);
  /// As `World::set_tile`.
  bool set_tile(ColliderId grid, Cell cell, Tile tile) requires(D == 2);

  /// Makes the collider a kinematic moving platform for the next tick, in which it moves there. Nothing stops it.
  /// A bare position keeps its rotation, or the one that an earlier call gave for that tick.
  bool move_to(ColliderId id, Destination<D> to);
  /// A character that the next tick would crush because of this `move_to`, or the null id: so a door reopens, or a lift
  /// waits. It counts the calls made so far, and takes that tick to be as long as the last. It reads every character,
  /// and if any is near it allocates, to try the tick on a copy of their surroundings.
  CharacterId would_crush(ColliderId id, Destination<D> to) const;

  // Characters.

  /// Adds a character at rest, with its centre at `position`. `tag` is user data: it comes back in hits, contacts
  /// and events.
  CharacterId add_character(const CharacterSettings<D>& settings, Vec<D> position, std::uint64_t tag = 0);
  /// Makes the id stale. The next tick reports its exits from triggers.
  bool remove(CharacterId id);
  /// False, and no error, for a stale or null id.
  bool contains(CharacterId id) const;

  /// `move`, `fly` and `gravity_scale` hold until the next call. `jump`, `drop`, `launch` and `displacement` act once,
  /// in the next tick, and a later call before that tick replaces only those of them that it sets. Beside a motor, the
  /// input changes the motor's: `displacement` is added, `gravity_scale` multiplies, and each other part that it sets
  /// overrules. A `launch` or a `fly` takes the place of all that the motor does, so a spring gives a `launch` alone,
  /// and a `move` takes the stick's place until an input without one.
  bool set_input(CharacterId id, const Input<D>& input);
  /// As `set_input` for each id in turn, with the input of the same index. If one entry is invalid, none is set, and
  /// the error has its index.
  bool set_many_inputs(std::span<const CharacterId> ids, std::span<const Input<D>> inputs);

  /// Lets a motor steer the character: each tick then begins with a `drive` from its controls. The character's `move`
  /// and `fly` end. For one that has a motor, only the settings change.
  bool set_motor(CharacterId id, const MotorSettings& settings);
  /// Takes away its motor, if it has one. It then has a `move` of zeros, unless `set_input` has given it another.
  bool remove_motor(CharacterId id);
  /// For a character with a motor. Controls hold until the next call. A press of `jump` or `drop` counts in the next
  /// tick, even if the button is let go before it.
  bool set_controls(CharacterId id, const Controls<D>& controls);
  /// As `set_many_inputs`, for controls.
  bool set_many_controls(std::span<const CharacterId> ids, std::span<const Controls<D>> controls);
  /// What its motor remembers, or nothing if it has none.
  std::optional<Motor> motor(CharacterId id) const;
  /// Overwrites that, as for a correction from a server.
  bool set_motor_state(CharacterId id, const Motor& motor);

  /// Puts a character somewhere else, by default at rest. For a portal, give it its own velocity, or that rotated. It
  /// enters no trigger on the way, and is not interpolated there. It is in the air until its next step has found
  /// ground, and keeps its input and controls. Its motor lets go of what it holds, and forgets presses that wait.
  bool teleport(CharacterId id, Vec<D> position, Vec<D> velocity = {});
  /// Overwrites all of its state, as for a correction from a server or a new `up`. A new position acts as a teleport,
  /// but for the motor, which stays as it is.
  bool set_state(CharacterId id, const CharacterState<D>& state);
  /// Keeps its centre, whether or not a new shape fits there.
  bool set_settings(CharacterId id, const CharacterSettings<D>& settings);
  /// A character that is switched off stays where it is, and nothing collides with it. Ticks use up its input all the
  /// same.
  bool set_enabled(CharacterId id, bool enabled);

  /// Where it is, how it moves and what it stands on. The reference lasts until a character is added or a snapshot
  /// restored. A stale id gives defaults.
  const CharacterState<D>& state(CharacterId id) const;
  /// What it is like. The reference lasts as that of `state` does.
  const CharacterSettings<D>& settings(CharacterId id) const;
  /// What happened to it in the last tick, which lasts as `state` does. The `motion` includes being carried and pushed.
  const Step<D>& last_step(CharacterId id) const;

  /// Where it was before the last tick. To draw between ticks, blend from this to its position.
  Vec<D> previous_position(CharacterId id) const;
  /// Whether it is switched on.
  bool is_enabled(CharacterId id) const;
  /// The user data given to `add_character`.
  std::uint64_t tag(CharacterId id) const;

  /// Fills `entries` with the characters in the order of their ids, and returns the total, which may be more than fit.
  std::size_t read_characters(std::span<CharacterEntry<D>> entries) const;

  // Queries.

  /// As `World::raycast`, but every query of a scene also sees the characters that are switched on.
  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion, const Filter& filter = {}) const;
  /// As `World::raycast_all`, with the characters.
  std::size_t raycast_all(Vec<D> origin, Vec<D> motion, std::span<Hit<D>> hits, const Filter& filter = {}) const;
  /// As `World::sweep`, with the characters.
  std::optional<Hit<D>> sweep(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, const Filter& filter = {}) const;
  /// As `World::sweep_all`, with the characters.
  std::size_t sweep_all(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, std::span<Hit<D>> hits,
                        const Filter& filter = {}) const;
  /// As `World::overlap`, with the characters.
  std::size_t overlap(const Shape<D>& shape, Pose<D> pose, std::span<Contact<D>> contacts,
                      const Filter& filter = {}) const;
  /// As `World::fits`, with the characters.
  bool fits(const Shape<D>& shape, Pose<D> pose, const Filter& filter = {}) const;

  // Probes.

  /// As in probes.hpp, and other characters are in the way too.
  bool try_resize(CharacterId id, const Shape<D>& shape);
  /// As in probes.hpp, and other characters are in the way too.
  std::optional<Hit<D>> find_wall(CharacterId id, Vec<D> reach) const;
  /// As in probes.hpp, and other characters are in the way too.
  std::optional<Ledge<D>> find_ledge(CharacterId id, Vec<D> reach, float height) const;
  /// As in probes.hpp, and other characters are in the way too.
  bool is_at_drop(CharacterId id, Vec<D> ahead, float depth) const;
  /// As in probes.hpp.
  std::optional<Surface<D>> find_floor(CharacterId id, Vec<D> ahead = {}) const;
  /// As in probes.hpp. To find a place for a character that is in the scene already, name it as `ignore`.
  std::optional<Vec<D>> find_free_position(const CharacterSettings<D>& settings, const PositionSearch<D>& search,
                                           CharacterId ignore = {}) const;

  /// As in `debug.hpp`, and then the characters that are switched on, with their contacts.
  void debug_draw(const Bounds<D>& box, const DebugDraw<D>& draw) const;

  // Contacts and events.

  /// Each pair in contact, once, if either side `reports_contacts`. A grid or a mesh is one side, however many of its
  /// faces are touched. A character has the contacts of its step, and a collider those that it overlaps; a trigger and
  /// its occupant are in contact too. Only a level's geometry, such as two grids, makes no pairs.
  ///
  /// This list and the others are of the last tick, in the order of their ids. They last until the next tick or
  /// restore, whatever is added or removed meanwhile. Two things collide only if the `mask` of each has a bit of the
  /// other's `layer`.
  std::span<const ContactPair<D>> contacts() const;
  /// Those of `contacts` that this one is in, ordered so that it is `self`. A stale id is no error.
  std::span<const ContactPair<D>> contacts_of(ColliderId id) const;
  /// The same for a character.
  std::span<const ContactPair<D>> contacts_of(CharacterId id) const;
  /// The contacts that began or ended in the last tick.
  std::span<const ContactEvent> contact_events() const;

  /// Triggers (sensors) notice characters, and solid colliders that report contacts, all along the path that either
  /// side moved: whatever passes through within a tick enters and then leaves. A teleport has no path. Each enter is
  /// followed by one exit, also when a side is removed or switched off. Touching a trigger is not being in it.
  std::span<const TriggerEvent> trigger_events() const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::SceneData<D>> data_;
};

extern template class Scene<2>;
extern template class Scene<3>;
using Scene2 = Scene<2>;  ///< `Scene` in 2D.
using Scene3 = Scene<3>;  ///< `Scene` in 3D.

}  // namespace sidle
