// All colliders stand at their end poses. The character is first carried, so that whatever moves along with its
// platform has not moved at all as far as it can tell. Each other collider then pushes it by their relative motion.
#include "scene/platforms/passenger.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "movement/closing_speed.hpp"
#include "movement/contact_list.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/outer_limit.hpp"
#include "scene/meeting.hpp"
#include "scene/platforms/ground_velocity.hpp"
#include "scene/platforms/upright_shape.hpp"
#include "scene/push.hpp"
#include "space/grid_data.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// A character that a push leaves in an overlap may slip out by this many times the push, as out of a wedge.
// Any further, and it would be flung aside; it is crushed instead.
constexpr float longest_slip = 3;

// A push that a wall deflects leaves a part undone, so it is worked out this many times.
constexpr int push_rounds = 3;

// What is then left of a solid's push is an overlap to slip out of. A one-way collider has no inside, and would let the
// character through. So it pushes on for up to this many rounds, as far as a slip may go.
constexpr int one_way_push_rounds = 32;

// A walk is measured along the ground, so up a slope it takes several to cover a push.
constexpr int max_walks = 16;

// A walk that covers less than this share of what is left of a push has met a wall.
constexpr float least_gain = 0.01f;

// A collider that moves by less than this many radii, as the character sees it, stands still.
constexpr double still_share = 0.001;

/// Whether a slide has run into something, and not only along a wall.
template <int D>
bool is_opposed(const Slide<D>& slide, Vec<D> way) {
  const auto opposes = [&](const Touch<D>& hit) { return dot(hit.normal, normalized(way)) < -least_support; };
  return slide.blocked && std::any_of(slide.contacts.begin(), slide.contacts.end(), opposes);
}

template <int D>
class Passenger {
 public:
  Passenger(const SceneData<D>& scene, Character<D>& character, float dt, std::vector<Touch<D>>* more_contacts)
      : scene_(scene),
        character_(character),
        state_(character.state),
        dt_(dt),
        more_contacts_(more_contacts),
        up_(normalized(state_.up)),
        start_(precise(state_.position)),
        foot_(foot_of(character) - start_) {}

  void carry() {
    character_.step.carried_turn = {};
    if (const PlatformMove<D>* platform = scene_.find_move(character_.carrier)) {
      ride(*platform);
    } else if (stands_on_fixed()) {
      state_.ground_velocity = character_.drift;
    } else if (state_.ground_velocity != Vec<D>{}) {
      coast();
    }
    carried_to_ = precise(state_.position);
  }

  /// Goes through the colliders that it may have met in the order of their ids, whatever the shape of the index.
  void yield_to_colliders(Bounds<D> path, std::vector<std::uint32_t>& near) {
    Bounds<D> searched = no_bounds<D>;
    for (std::uint32_t first = 0;;) {
      path = merged(path, bounds_of(proxy_of(character_)));
      if (!holds(searched, path)) {
        searched = path;
        near.clear();
        scene_.move_index.for_each_near(path, [&](std::uint32_t i) {
          if (i >= first) near.push_back(i);
        });
        std::sort(near.begin(), near.end(), std::greater());
      }
      if (near.empty()) return;
      is_near_a_move_ = true;
      first = near.back() + 1;
      yield_to(scene_.moves[near.back()]);
      near.pop_back();
    }
  }

  /// Frees the character from what still overlaps it, or else finds it crushed. An overlap needs no push: a collider
  /// that rotates also digs into a shape that stays upright.
  void settle_squeeze() {
    if (!is_near_a_move_ && !state_.ride.crushers[0]) return;
    wake(character_);
    std::array<Contact<D>, std::tuple_size_v<Crushers>> overlaps;
    Crushers crushers = {};
    for (std::size_t i = 0, count = find_overlapping_platforms(overlaps); i < count; ++i) {
      crushers[i] = overlaps[i].collider;
      if (is_crushed_by(character_, crushers[i])) continue;
      pushed_ = max(pushed_, overlaps[i].depth);
      report({overlaps[i]}, state_.position);
    }
    state_.ride.crushers = {};
    if (passed_through_) return crush(crushers[0] ? crushers : Crushers{passed_through_});
    if (!crushers[0]) return;
    const Slide<D> slip = slide_among(scene_, character_, state_.position, {}, [](ColliderId /*id*/) { return true; });
    // Rounding may have left it in something fixed too.
    const float longest = longest_slip * pushed_ + skin * size_of(shape()).radius;
    if (!slip.crushed && length(slip.position - state_.position) <= longest) return place(character_, slip.position);
    crush(crushers);
  }

 private:
  using Crushers = decltype(Ride<D>::crushers);

  void crush(const Crushers& crushers) {
    state_.ride.crushers = crushers;
    character_.is_crushed = true;
  }

  /// Where a collider would have taken the character from `centre`. It stays upright, so it goes with its foot.
  DVec<D> taken_by(const PlatformMove<D>& move, DVec<D> centre) const {
    return taken_along(centre + foot_, move.from, move.to) - foot_;
  }

  /// The same for its start. A tall one goes with a point nearer to its centre, which a fast tilt would otherwise swing
  /// through a wall.
  DVec<D> start_seen_from(const PlatformMove<D>& move) const {
    const DVec<D> by_centre = taken_along(start_, move.from, move.to);
    const DVec<D> by_foot = taken_by(move, start_);
    const double swing = length(by_foot - by_centre);
    const double radius = size_of(shape()).radius;
    return swing <= radius ? by_foot : by_centre + (by_foot - by_centre) * (0.9 * radius / swing);
  }

  /// Whoever has had its platform removed goes on as if it had left it, and so keeps nothing from a floor.
  bool stands_on_fixed() const {
    if (is_on_floor(character_)) return true;
    return state_.ground == Ground::ground &&
           (state_.ground_character || scene_.colliders().find(state_.ground_collider));
  }

  bool is_fixed(ColliderId id) const { return scene_.find_move(id) == nullptr && !is_crushed_by(character_, id); }

  void ride(const PlatformMove<D>& platform) {
    Vec<D>& remainder = state_.ride.remainder;
    if (state_.position + remainder != state_.position) remainder = {};  // the game has put it elsewhere
    const DVec<D> exact = seated_on(scene_, character_, platform, taken_by(platform, start_ + precise(remainder)));
    const Vec<D> goal = rounded(exact);
    remainder = rounded(exact - precise(goal));
    const Slide<D> slide = slide_to(goal, [&](ColliderId id) { return is_fixed(id); });
    if (slide.blocked) climb_to(goal, [&](ColliderId id) { return id == platform.collider || is_fixed(id); });
    if (state_.position == goal) ridden_ = platform.collider;
    character_.step.carried_turn = turn_of(platform);
    state_.ground_velocity = sane(velocity_at(platform, foot_of(character_), dt_) + character_.drift);
  }

  /// Goes on at the velocity that it kept from its last ground, in step with those who still stand there: a platform's
  /// part now, and a conveyor's in its step.
  void coast() {
    const auto fixed = [&](ColliderId id) { return is_fixed(id); };
    const Vec<D> across = horizontal_part(state_.ground_velocity, up_);
    const Vec<D> along_up = state_.ground_velocity - across;
    if (along_up != Vec<D>{} && is_opposed(slide_to(state_.position + along_up * dt_, fixed), along_up)) {
      // The step now meets the same floor or ceiling with all of the velocity.
      state_.velocity = sane(state_.velocity + along_up);
      state_.ground_velocity = across;
    }
    character_.drift = horizontal_part(state_.ride.conveyor_velocity, up_);
    if (across != character_.drift) slide_to(state_.position + (across - character_.drift) * dt_, fixed);
  }

  /// Whether it comes near a collider on its way from `start`, on any side of one that is one-way. A slide would look
  /// at all the colliders nearby, if only to pass them over.
  bool may_meet(ColliderId id, Vec<D> start) const {
    Collider<D> platform = *scene_.colliders().find(id);
    platform.def.one_way.reset();
    const DVec<D> offset = precise(start) - precise(state_.position);
    const PathSegment<D> way = {.offset = offset, .motion = -offset, .inset = -size_of(shape()).radius / 4};
    return grid_of(platform.def) != nullptr ||
           meets_on<D>(collider_of(character_), platform, way, scene_.colliders().simd, {});
  }

  /// Seen from the collider, it is the character that moves. So it slides along the collider, and whatever that takes
  /// from its motion is the push.
  void yield_to(const PlatformMove<D>& move) {
    if (move.collider == ridden_ || is_crushed_by(character_, move.collider)) return;
    const Vec<D> seen_start = rounded(kept_above(scene_, character_, move, start_seen_from(move)));
    if (!may_meet(move.collider, seen_start)) return;
    const int rounds = scene_.colliders().find(move.collider)->def.one_way ? one_way_push_rounds : push_rounds;
    const Vec<D> unpushed = state_.position;
    for (int round = 0; round < rounds; ++round) {
      const Vec<D> position = state_.position;
      if (round >= push_rounds && length(position - unpushed) > longest_slip * pushed_) break;
      const Slide<D> along = slide_among(scene_, character_, seen_start, position - seen_start,
                                         [&](ColliderId id) { return id == move.collider; });
      if (!along.ok) return refuse_move(character_);
      if (!along.blocked) return;
      pushed_ = max(pushed_, length(along.position - position));
      const bool is_whole = push_to(along.position, move);
      for (const Touch<D>& contact : along.contacts) {
        report(contact, position);
        if (!is_still(move)) take_impact(move, side_of(contact.normal));
      }
      if (is_whole) return;
      if (state_.position == position) break;
    }
    note_passing_through(move.collider, seen_start);
  }

  /// Returns whether nothing was in the way.
  bool push_to(Vec<D> goal, const PlatformMove<D>& pusher) {
    std::array<Contact<D>, std::tuple_size_v<Crushers>> overlaps;
    find_overlapping_platforms(overlaps);
    const auto holds = [&](ColliderId id) {
      const auto is_it = [id](const Contact<D>& overlap) { return overlap.collider == id; };
      return is_settled_before(pusher, id) && std::none_of(overlaps.begin(), overlaps.end(), is_it);
    };
    const Vec<D> from = state_.position;
    const bool is_whole = !slide_to(goal, holds).blocked;
    if (!is_whole) climb_to(goal, holds);
    for (const Contact<D>& overlap : overlaps) {
      if (overlap.collider && is_settled_before(pusher, overlap.collider)) note_passing_through(overlap.collider, from);
    }
    return is_whole;
  }

  /// A solid that has gone over the centre of a character crushes it, though it may be gone by the end of the tick.
  void note_passing_through(ColliderId id, Vec<D> seen_start) {
    const Collider<D>& collider = *scene_.colliders().find(id);
    const CastShape<D> ray = cast_shape_of(Ball<D>{}, Pose<D>(seen_start), state_.position - seen_start);
    const std::optional<CastHit<D>> found =
        first_hit(collider, ray, {scene_.colliders().simd, {.mask = character_.settings.mask}});
    if (found && !collider.def.one_way) passed_through_ = id;
  }

  /// Against a push, what is as good as fixed: the platform that it rides, all that moves along with it, and the
  /// colliders that have had their turn.
  bool is_settled_before(const PlatformMove<D>& push, ColliderId id) const {
    if (id == push.collider || is_crushed_by(character_, id)) return false;
    const PlatformMove<D>* move = scene_.find_move(id);
    return move == nullptr || id == character_.carrier || id.index < push.collider.index || is_still(*move);
  }

  /// Whether a collider has moved just as the character was carried, but for rounding.
  bool is_still(const PlatformMove<D>& move) const {
    const double size = largest_magnitude(carried_to_) + largest_magnitude(precise(move.to.position));
    return length(taken_by(move, start_) - carried_to_) <=
           still_share * size_of(shape()).radius + float_rounding * size;
  }

  /// Moves the character among the colliders that `accepts`.
  template <class Predicate>
  Slide<D> slide_to(Vec<D> goal, const Predicate& accepts) {
    const Vec<D> wished = goal - state_.position;
    const Vec<D> motion = motion_within(state_.position, wished, outer_limit_of(shape()));
    const Slide<D> slide = slide_among(scene_, character_, state_.position, motion, accepts);
    if (!slide.ok) refuse_move(character_);
    // A free move ends at the goal itself, and not at what rounding makes of it.
    const bool is_free = !slide.blocked && motion == wished;
    place(character_, is_free ? goal : slide.position);
    if (slide.blocked)
      std::for_each(slide.contacts.begin(), slide.contacts.end(), [&](const auto& hit) { report(hit, goal); });
    return slide;
  }

  /// On ground, it takes what a slide has left of the way as a walk: up slopes and over steps.
  template <class Predicate>
  void climb_to(Vec<D> goal, const Predicate& accepts) {
    const auto by_id = [&](ColliderId id, std::uint64_t /*tag*/) {
      return accepts(id) && (id == character_.carrier || !is_light(scene_, id));
    };
    const Filter filter = filter_of(scene_.colliders(), character_, by_id);
    const bool stands = move_mode(character_) == MoveMode::walk && state_.ground == Ground::ground;
    for (int walks = 0; stands && walks < max_walks; ++walks) {
      const Vec<D> rest = horizontal_part(goal - state_.position, up_);
      CharacterState<D> walker = {
          .position = state_.position, .up = state_.up, .ground = Ground::ground, .footing = state_.footing};
      Step<D> step;
      step_character<D>({scene_.colliders(), filter}, character_.settings, walker, {.displacement = rest}, 0, step);
      if (step.crushed || dot(step.motion, rest) <= least_gain * dot(rest, rest)) return;
      place(character_, walker.position);
      character_.carried_rise += step.step_rise;
      if (!walker.is_on_ground()) return;
      state_.footing = walker.footing;
      state_.ground_normal = walker.ground_normal;
    }
  }

  /// Only relative speed counts. A lift that catches up with a rising character is a landing, and a ceiling that sinks
  /// onto a falling one takes it along.
  void take_impact(const PlatformMove<D>& move, Side side) {
    if (state_.ground == Ground::ground || side == Side::wall) return;
    const Vec<D> surface = velocity_at(move, foot_of(character_), dt_);
    const float relative_rise = dot(state_.velocity + state_.ground_velocity - surface, up_);
    if (side == Side::ceiling && relative_rise > 0) {
      character_.was_bumped = character_.was_bumped || dot(state_.velocity, up_) > 0;
      state_.velocity = sane(state_.velocity - up_ * relative_rise);
    } else if (side == Side::floor && relative_rise <= 0) {
      character_.was_caught = true;
      character_.drift = {};
      state_.ground = Ground::ground;
      state_.velocity = sane(horizontal_part(state_.velocity, up_));
      state_.ground_velocity = surface;
    }
  }

  Side side_of(Vec<D> normal) const {
    if (move_mode(character_) == MoveMode::slide) return Side::wall;
    if (dot(normal, up_) <= -ceiling_limit) return Side::ceiling;
    return dot(normal, up_) >= walk_limits_of(character_.settings, up_).walkable ? Side::floor : Side::wall;
  }

  /// Keeps a contact for the character's step to list. It met that while it was being taken to `goal`.
  void report(Touch<D> contact, Vec<D> goal) {
    if (!std::exchange(character_.was_pushed, true)) character_.step.contacts.clear();
    wake(character_);
    contact.side = side_of(contact.normal);
    const bool walks_on_it = contact.side == Side::floor && state_.ground == Ground::ground;
    const Vec<D> own = walks_on_it ? Vec<D>{} : state_.velocity + character_.drift;
    const Vec<D> taken = velocity_of_motion(goal - rounded(start_), dt_);
    const Vec<D> surface = velocity_of(scene_, contact.collider, precise(contact.point), dt_);
    contact.closing_speed = closing_speed_of(own + taken - surface, contact.normal);
    const Filter unused;
    add_contact<D>({.world = scene_.colliders(), .filter = unused, .more_contacts = more_contacts_},
                   character_.step.contacts, contact);
  }

  std::size_t find_overlapping_platforms(std::span<Contact<D>> contacts) const {
    const auto is_platform = [&](ColliderId id, std::uint64_t /*tag*/) {
      return !is_fixed(id) && !is_light(scene_, id);
    };
    const Filter filter = filter_of(scene_.colliders(), character_, is_platform);
    const CastShape<D> cast_shape = cast_shape_of(shape(), pose_of(state_), {});
    return min(Query<D>{scene_.colliders(), filter, cast_shape, small_effort}.overlaps(contacts), contacts.size());
  }

  const Shape<D>& shape() const { return character_.settings.shape; }

  const SceneData<D>& scene_;
  Character<D>& character_;
  CharacterState<D>& state_;
  float dt_;
  std::vector<Touch<D>>* more_contacts_;
  Vec<D> up_;
  DVec<D> start_;
  DVec<D> foot_;  // from its centre
  DVec<D> carried_to_ = {};
  ColliderId ridden_ = {};  // it has followed this one all the way
  ColliderId passed_through_ = {};
  float pushed_ = 0;  // the longest push
  bool is_near_a_move_ = false;
};

}  // namespace

template <int D>
void carry_and_push(const SceneData<D>& scene, Character<D>& character, float dt,
                    std::vector<std::uint32_t>& near_moves, std::vector<Touch<D>>* more_contacts) {
  const Bounds<D> start = bounds_of(proxy_of(character));
  Passenger<D> passenger(scene, character, dt, more_contacts);
  passenger.carry();
  passenger.yield_to_colliders(start, near_moves);
  passenger.settle_squeeze();
}

template void carry_and_push(const SceneData<2>&, Character<2>&, float, std::vector<std::uint32_t>&,
                             std::vector<Touch2>*);
template void carry_and_push(const SceneData<3>&, Character<3>&, float, std::vector<std::uint32_t>&,
                             std::vector<Touch3>*);

}  // namespace sidle::detail
