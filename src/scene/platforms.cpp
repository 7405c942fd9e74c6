#include "scene/platforms.hpp"

#include <algorithm>

#include "movement/clip_velocity.hpp"
#include "movement/horizontal_part.hpp"
#include "scene/batches.hpp"
#include "scene/character_proxy.hpp"
#include "scene/conveyors.hpp"
#include "scene/push.hpp"
#include "world/narrow_phase.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// A character that a push leaves in an overlap may slip out by this many times the push, as up a ramp.
// Any further, and it would be flung aside; it is crushed instead.
constexpr float longest_slip = 3;

// A platform carries this many characters that stand on each other.
constexpr int tallest_stack = 32;

// A character's ground is at most this share of its size away from it.
constexpr float ground_reach = 0.1f;

template <int D>
DVec<D> to_own(const Pose<D>& pose, DVec<D> point) {
  return axes_of(pose.rotation).undo(point - precise(pose.position));
}

template <int D>
DVec<D> to_world(const Pose<D>& pose, DVec<D> point) {
  return precise(pose.position) + axes_of(pose.rotation).apply(point);
}

template <int D>
DVec<D> foot_of(const Character<D>& character) {
  return foot_of(proxy_of(character), precise(normalized(character.state.up)));
}

/// The velocity of the collider's point that ends the tick at `point`. A tick too short to give a speed gives none.
template <int D>
Vec<D> velocity_at(const PlatformMove<D>& move, DVec<D> point, float dt) {
  if (dt == 0) return {};
  const DVec<D> velocity = (point - to_world(move.from, to_own(move.to, point))) * (1.0 / dt);
  return largest_magnitude(velocity) <= max_magnitude ? rounded(velocity) : Vec<D>{};
}

/// The one at the bottom of the stack that a character stands in, which may be itself; null if that does not stand.
template <int D>
const Character<D>* bottom_of(const SceneData<D>& scene, const Character<D>& rider) {
  const Character<D>* character = &rider;
  for (int height = 0; height < tallest_stack && character != nullptr && character->state.ground == Ground::ground;
       ++height) {
    if (character->state.ground_collider) return character;
    character = scene.find(character->state.ground_character);
  }
  return nullptr;
}

/// One character's part in the moves of one tick.
template <int D>
class Passenger {
 public:
  Passenger(const SceneData<D>& scene, Character<D>& character, float dt)
      : scene_(scene),
        character_(character),
        dt_(dt),
        start_(character.state.position),
        start_foot_(foot_of(character)) {}

  void ride(const PlatformMove<D>& platform) {
    Anchor<D>& anchor = character_.anchor;
    if (anchor.platform != platform.collider || anchor.position != start_ || !is_anchored_at_start(platform)) {
      anchor = {platform.collider, to_own(platform.from, start_foot_)};
    }
    const Vec<D> goal = rounded(to_world(platform.to, anchor.point) + (precise(start_) - start_foot_));
    const Slide<D> slide = slide_among_fixed(goal - start_);
    anchor.position = goal;
    place(character_, slide.blocked ? slide.position : goal);
    carrier_ = platform.collider;
    if (!slide.blocked) ridden_ = platform.collider;
    character_.step.carried_turn = platform.to.rotation * inverse(platform.from.rotation);
    character_.state.ground_velocity = velocity_at(platform, foot_of(character_), dt_) + character_.belt_velocity;
  }

  /// Goes on at the velocity that it kept from its last platform. The horizontal part is left to its step. The rest
  /// comes before the pushes, or a lift would push what has already kept its pace.
  void coast() {
    CharacterState<D>& state = character_.state;
    character_.belt_velocity = horizontal_part(state.ground_velocity, normalized(state.up));
    const Vec<D> along_up = state.ground_velocity - character_.belt_velocity;
    if (along_up == Vec<D>{}) return;
    const Slide<D> slide = slide_among_fixed(along_up * dt_);
    place(character_, slide.position);
    if (!slide.blocked) return;
    // The step now meets the same floor or ceiling with all of the velocity.
    state.velocity += along_up;
    state.ground_velocity = character_.belt_velocity;
  }

  /// Seen from the collider, it is the character that moves. So it slides along the collider, which stands at its end
  /// pose, and whatever that takes from its motion is the push.
  void yield_to(const PlatformMove<D>& move) {
    is_near_a_move_ = true;
    if (move.collider == ridden_ || is_crushed_by(character_, move.collider)) return;
    const Vec<D> position = character_.state.position;
    const Vec<D> seen_start =
        rounded(to_world(move.to, to_own(move.from, start_foot_)) + (precise(start_) - start_foot_));
    const Slide<D> along = slide_among(scene_, character_, seen_start, position - seen_start,
                                       [&](ColliderId id) { return id == move.collider; });
    if (!along.blocked) return;
    place(character_,
          slide_among_fixed(along.position - position, move.collider == carrier_ ? ColliderId{} : carrier_).position);
    pushed_ = max(pushed_, length(along.position - position));
    for (const Touch<D>& contact : along.contacts) land_if_caught(move, contact.normal);
  }

  /// Frees the character from what still overlaps it, or else finds it crushed. An overlap needs no push: a collider
  /// that turns also digs into a shape that stays upright.
  void settle_squeeze() {
    if (!is_near_a_move_ && !character_.crushers[0]) return;
    Crushers crushers = {};
    std::array<Contact<D>, crushers.size()> overlaps;
    for (std::size_t i = 0, count = find_overlapping_platforms(overlaps); i < count; ++i) {
      crushers[i] = overlaps[i].collider;
      if (!is_crushed_by(character_, crushers[i])) pushed_ = max(pushed_, overlaps[i].depth);
    }
    character_.crushers = {};
    wake(character_);
    if (!crushers[0]) return;
    const Vec<D> position = character_.state.position;
    const Slide<D> slip = slide_among(scene_, character_, position, {}, [](ColliderId /*id*/) { return true; });
    if (!slip.crushed && length(slip.position - position) <= longest_slip * pushed_)
      return place(character_, slip.position);
    character_.crushers = crushers;
    character_.is_crushed = true;
  }

 private:
  using Crushers = decltype(Character<D>::crushers);

  /// False after the platform was teleported.
  bool is_anchored_at_start(const PlatformMove<D>& platform) const {
    return rounded(to_world(platform.from, character_.anchor.point) + (precise(start_) - start_foot_)) == start_;
  }

  /// Against a push by another, the platform that it rides is as good as fixed.
  Slide<D> slide_among_fixed(Vec<D> motion, ColliderId also = {}) const {
    return slide_among(scene_, character_, character_.state.position, motion, [&](ColliderId id) {
      return (id == also || scene_.find_move(id) == nullptr) && !is_crushed_by(character_, id);
    });
  }

  /// Only relative speed counts: a lift that catches up with a rising character is a landing.
  void land_if_caught(const PlatformMove<D>& move, Vec<D> normal) {
    CharacterState<D>& state = character_.state;
    const Vec<D> up = normalized(state.up);
    if (move_mode(character_) == MoveMode::slide || dot(normal, up) < walk_limits_of(character_.settings, up).walkable)
      return;
    const Vec<D> lift = velocity_at(move, foot_of(character_), dt_);
    if (state.ground == Ground::ground || dot(state.velocity + state.ground_velocity - lift, up) > 0) return;
    character_.was_caught = true;
    state.ground = Ground::ground;
    state.velocity = horizontal_part(state.velocity, up);
    state.ground_velocity = lift;
    character_.belt_velocity = {};
  }

  std::size_t find_overlapping_platforms(std::span<Contact<D>> contacts) const {
    const auto is_platform = [&](ColliderId id, std::uint64_t /*tag*/) {
      return scene_.find_move(id) != nullptr || is_crushed_by(character_, id);
    };
    const Filter filter = filter_of(character_, is_platform);
    const CastShape<D> cast_shape = cast_shape_of(character_.settings.shape, pose_of(character_.state), {});
    return min(Query<D>{scene_.colliders(), filter, cast_shape}.overlaps(contacts), contacts.size());
  }

  const SceneData<D>& scene_;
  Character<D>& character_;
  float dt_;
  Vec<D> start_;
  DVec<D> start_foot_;
  ColliderId carrier_ = {};
  ColliderId ridden_ = {};  // it has followed this one all the way
  float pushed_ = 0;        // the longest push
  bool is_near_a_move_ = false;
};

template <int D>
void put_at_end_poses(SceneData<D>& scene) {
  std::sort(scene.moves.begin(), scene.moves.end(),
            [](const PlatformMove<D>& a, const PlatformMove<D>& b) { return a.collider.index < b.collider.index; });
  scene.move_index.clear();
  for (std::uint32_t i = 0; i < scene.moves.size(); ++i) {
    const PlatformMove<D>& move = scene.moves[i];
    const Collider<D>& collider = *scene.colliders().find(move.collider);
    const Bounds<D> before = collider.bounds;
    scene.world.teleport(move.collider, move.to);
    scene.records.note_pose(move.collider.index, move.to);
    scene.move_of[move.collider.index] = i;
    if (!collider.def.trigger) scene.move_index.add(merged(before, collider.bounds), i);
    scene.changes.push_back(merged(before, collider.bounds));
  }
  scene.move_index.build();
}

/// Calls `visit` for the moves near a box in the order of their colliders, whatever the shape of the index.
template <int D, class Visitor>
void for_each_move_near(const SceneData<D>& scene, const Bounds<D>& box, const Visitor& visit) {
  for (std::uint32_t first = 0;;) {
    std::uint32_t next = no_index;
    scene.move_index.for_each_near(box, [&](std::uint32_t i) { next = i >= first ? min(next, i) : next; });
    if (next == no_index) return;
    visit(scene.moves[next]);
    first = next + 1;
  }
}

/// A state that the game has written may name a ground that is far away.
template <int D>
bool is_at_its_ground(const SceneData<D>& scene, const Character<D>& character) {
  const PlatformMove<D>* ground = scene.find_move(character.state.ground_collider);
  if (ground == nullptr) return true;
  const Bounds<D> bounds = bounds_of(proxy_of(character));
  bool is_near = false;
  scene.move_index.for_each_near(grown(bounds, (bounds.max - bounds.min) * ground_reach),
                                 [&](std::uint32_t i) { is_near = is_near || &scene.moves[i] == ground; });
  return is_near;
}

}  // namespace

template <int D>
void move_colliders(SceneData<D>& scene, const TickOptions& options) {
  put_at_end_poses(scene);
  for_each_batch(scene, options, [&](const Batch<D>& batch) {
    for_each_character(scene, batch, true, [&](Character<D>& character) {
      const Character<D>* bottom = bottom_of(scene, character);
      const bool is_carried = bottom != nullptr && is_at_its_ground(scene, *bottom);
      character.carrier = is_carried ? bottom->state.ground_collider : ColliderId{};
      // Other threads may be reading the belt of one at the bottom.
      if (bottom != nullptr && bottom != &character) character.belt_velocity = bottom->belt_velocity;
    });
  });
}

template <int D>
void carry_and_push(const SceneData<D>& scene, Character<D>& character, float dt) {
  const Bounds<D> before = bounds_of(proxy_of(character));
  Passenger<D> passenger(scene, character, dt);
  character.step.carried_turn = {};
  if (const PlatformMove<D>* platform = scene.find_move(character.carrier)) {
    passenger.ride(*platform);
  } else if (character.state.ground == Ground::ground) {
    character.state.ground_velocity = character.belt_velocity;
  } else if (character.state.ground_velocity != Vec<D>{}) {
    passenger.coast();
  }
  for_each_move_near(scene, merged(before, bounds_of(proxy_of(character))),
                     [&](const PlatformMove<D>& move) { passenger.yield_to(move); });
  passenger.settle_squeeze();
}

template <int D>
void note_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground, float dt) {
  CharacterState<D>& state = character.state;
  character.belt_velocity = {};
  if (state.ground == Ground::ground) {
    if (state.ground_character && was_on_ground) return;
    if (scene.has_conveyors) character.belt_velocity = belt_under(scene.colliders(), character);
    const PlatformMove<D>* platform = scene.find_move(state.ground_collider);
    state.ground_velocity =
        character.belt_velocity + (platform != nullptr ? velocity_at(*platform, foot_of(character), dt) : Vec<D>{});
  } else if (state.ground == Ground::steep || move_mode(character) == MoveMode::slide ||
             (was_on_ground && !character.settings.keeps_ground_velocity)) {
    state.ground_velocity = {};
  } else if (state.ground_velocity != Vec<D>{}) {
    const auto is_wall = [](const Touch<D>& contact) { return contact.side == Side::wall && contact.collider; };
    state.ground_velocity =
        clip_velocity(state.ground_velocity, character.step.contacts, normalized(state.up), is_wall);
  }
}

template void move_colliders(SceneData<2>&, const TickOptions&);
template void move_colliders(SceneData<3>&, const TickOptions&);
template void carry_and_push(const SceneData<2>&, Character<2>&, float);
template void carry_and_push(const SceneData<3>&, Character<3>&, float);
template void note_ground_velocity(const SceneData<2>&, Character<2>&, bool, float);
template void note_ground_velocity(const SceneData<3>&, Character<3>&, bool, float);

}  // namespace sidle::detail
