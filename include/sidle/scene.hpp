// A scene: a world, its characters, and a tick that moves them all in one fixed order.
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
#include <sidle/probes.hpp>
#include <sidle/snapshot.hpp>
#include <sidle/world.hpp>

namespace sidle {

namespace detail {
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
  CharacterId id = {};
  std::uint64_t tag = 0;
  bool is_enabled = false;
  Vec<D> previous_position = {};  ///< Before the last tick.
  CharacterState<D> state = {};
};

using CharacterEntry2 = CharacterEntry<2>;
using CharacterEntry3 = CharacterEntry<3>;

/// Owns colliders and characters. A tick does this, in this order:
///
///  1. Colliders go where `move_to` asked. They carry their riders and push whoever is in their way.
///  2. Characters that overlap each other are parted.
///  3. Characters that could meet divide the room between them, in proportion to how fast each closes in.
///  4. Every character takes its `step`, within its share of the room.
///  5. Contacts and trigger events are gathered.
///
/// Two characters block each other, and never shove, if the `mask` of each has a bit of the other's `layer`.
/// A bad call (a stale id, NaN, a negative `dt`) changes nothing, returns false or a null id, and is reported to the
/// error handler.
template <int D>
class Scene {
 public:
  Scene();
  explicit Scene(WorldOptions options);
  /// A copy has the same ids, and goes on to the same bits. It shares meshes, and grids until one is edited.
  Scene(const Scene& other);
  Scene& operator=(const Scene& other);
  /// A scene that was moved from may only be assigned to or destroyed.
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// Advances everything by `dt` seconds. Once its lists have grown to their working size, it allocates nothing.
  bool tick(float dt, const TickOptions& options = {});

  /// Of all colliders, tiles, characters, inputs, pending moves and contacts, and of the last tick's events. It is the
  /// same on every platform, within one `simulation_version`. It reads every character, but no collider or tile.
  std::uint64_t hash() const;

  /// Overwrites `snapshot` with all that changes. It costs nothing for a collider or a tile, and once the snapshot has
  /// grown to its working size it allocates nothing.
  void save(Snapshot<D>& snapshot) const;
  /// Makes this the scene that was saved, which may have been another: the same hash, and from the same calls the same
  /// bits, ids and events. It visits only the colliders and tiles that differ. The lists of events are left empty, and
  /// the `WorldOptions` stay.
  void restore(const Snapshot<D>& snapshot);

  /// As in `World`, and also for characters, pending moves and the points of contacts. Each snapshot has its own
  /// origin.
  bool shift_origin(Vec<D> origin);

  // Colliders. But for `move_to`, these are as in `World`.

  /// The colliders alone, without the characters.
  const World<D>& world() const;

  ColliderId add(const ColliderDef<D>& collider);
  bool remove(ColliderId id);
  bool replace(ColliderId id, const ColliderDef<D>& collider);
  bool teleport(ColliderId id, Pose<D> pose);
  bool set_tile(ColliderId grid, Cell cell, Tile tile) requires(D == 2);

  /// Makes the collider a platform for the next tick, in which it moves to `pose`. Nothing stops it.
  bool move_to(ColliderId id, Pose<D> pose);

  // Characters.

  /// `tag` is for the game: it comes back in hits, contacts and events.
  CharacterId add_character(const CharacterSettings<D>& settings, Vec<D> position, std::uint64_t tag = 0);
  bool remove(CharacterId id);
  /// False, and no bad call, for a stale or null id.
  bool contains(CharacterId id) const;

  /// `move` and `gravity_scale` hold until the next call. The other fields act once, in the next tick.
  bool set_input(CharacterId id, const Input<D>& input);

  /// Puts a character somewhere else, at rest. It meets no trigger on the way, and is not interpolated there.
  bool teleport(CharacterId id, Vec<D> position);
  /// Overwrites all of its state, as for a correction from a server or a new `up`. A new position acts as a teleport.
  bool set_state(CharacterId id, const CharacterState<D>& state);
  /// Keeps its centre, whether or not a new shape fits there.
  bool set_settings(CharacterId id, const CharacterSettings<D>& settings);
  /// A character that is switched off stays where it is, and nothing meets it.
  bool set_enabled(CharacterId id, bool enabled);

  /// The references of these three last until a character is added or a snapshot restored.
  /// For a stale id they give defaults.
  const CharacterState<D>& state(CharacterId id) const;
  const CharacterSettings<D>& settings(CharacterId id) const;
  /// What happened to it in the last tick. The `motion` includes being carried and pushed.
  const Step<D>& last_step(CharacterId id) const;

  /// Where it was before the last tick. To draw between ticks, blend from this to its position.
  Vec<D> previous_position(CharacterId id) const;
  bool is_enabled(CharacterId id) const;

  /// Fills `entries` with the characters in the order of their ids, and returns the total, which may be more than fit.
  std::size_t read_characters(std::span<CharacterEntry<D>> entries) const;

  // Queries. These are as in `World`, but also see the characters that are switched on. Each tests the bounds of every
  // character, so in a large crowd ask `world()` where colliders are enough.

  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion, const Filter& filter = {}) const;
  std::size_t raycast_all(Vec<D> origin, Vec<D> motion, std::span<Hit<D>> hits, const Filter& filter = {}) const;
  std::optional<Hit<D>> sweep(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, const Filter& filter = {}) const;
  std::size_t sweep_all(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, std::span<Hit<D>> hits,
                        const Filter& filter = {}) const;
  std::size_t overlap(const Shape<D>& shape, Pose<D> pose, std::span<Contact<D>> contacts,
                      const Filter& filter = {}) const;
  bool fits(const Shape<D>& shape, Pose<D> pose, const Filter& filter = {}) const;

  // These are as in `probes.hpp`, and other characters are in the way too.

  bool try_resize(CharacterId id, const Shape<D>& shape);
  std::optional<Hit<D>> find_wall(CharacterId id, Vec<D> reach) const;
  std::optional<Ledge<D>> find_ledge(CharacterId id, Vec<D> reach, float height) const;
  bool is_at_drop(CharacterId id, Vec<D> ahead, float depth) const;
  /// To find room for a character that is in the scene already, name it as `ignore`.
  std::optional<Vec<D>> find_free_position(const CharacterSettings<D>& settings, const PositionSearch<D>& search,
                                           CharacterId ignore = {}) const;

  /// As in `debug.hpp`, and then the characters that are switched on, with their contacts.
  void debug_draw(const Bounds<D>& box, const DebugDraw<D>& draw) const;

  // Contacts and events of the last tick, in the order of their ids. They last until the next tick or restore,
  // whatever is added or removed meanwhile. Two things meet only if the `mask` of each has a bit of the other's
  // `layer`.

  /// Each pair in contact, once, if either side `reports_contacts`. A grid or a mesh is one side, however many of its
  /// faces are touched. A character has the contacts of its step, and a collider those that it overlaps; a trigger and
  /// its occupant are in contact too. Of two colliders, one must be a ball, a capsule or, in 2D, a box.
  std::span<const ContactPair<D>> contacts() const;
  /// Those of `contacts` that this one is in, turned so that it is `self`. A stale id is no bad call.
  std::span<const ContactPair<D>> contacts_of(ColliderId id) const;
  std::span<const ContactPair<D>> contacts_of(CharacterId id) const;
  std::span<const ContactEvent> contact_events() const;

  /// Triggers notice characters, and solid colliders that report contacts, all along the way that either side moved:
  /// whatever passes through within a tick enters and then leaves. A teleport has no way. Each enter is followed by one
  /// exit, also when a side is removed or switched off. Touching a trigger is not being in it.
  std::span<const TriggerEvent> trigger_events() const;

 private:
  std::unique_ptr<detail::SceneData<D>> data_;
};

extern template class Scene<2>;
extern template class Scene<3>;
using Scene2 = Scene<2>;
using Scene3 = Scene<3>;

}  // namespace sidle
