// To a walk, a steep face is an upright wall, or steering would climb it. So a step that meets one is made anew in
// short parts, and each part that meets one as a slide. A part is so short that it matters little where in it a seam
// is crossed or the face is left, and so the tick rate does not matter.
#include "movement/coast.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "geometry/inlining.hpp"
#include "movement/checked_moves.hpp"
#include "movement/closing_speed.hpp"
#include "movement/contact_list.hpp"
#include "movement/momentum.hpp"
#include "movement/outer_limit.hpp"
#include "movement/solvers.hpp"
#include "movement/velocity_after_move.hpp"
#include "world/access.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// A part lasts at most this many seconds, and covers at most this many radii, as long as that takes no more parts.
constexpr float longest_part_time = 0.01f;
constexpr float longest_part_way = 0.5f;
constexpr float most_parts = 64;

// Each part needs the fences as seen from its own start. Among more than these, a steep face stays a wall.
constexpr std::size_t most_part_fences = 64;

/// Another character is nothing to slide on.
template <int D>
bool is_steep(const Touch<D>& contact, Vec<D> up) {
  return contact.side == Side::wall && !contact.character && dot(contact.normal, up) > noticeable_share;
}

/// Whether a steep contact is with a face that goes on upwards, and not with the edge of a ledge. A short ray tells.
template <int D>
bool is_on_face(const MoveContext<D>& context, const Touch<D>& contact, float radius, Vec<D> up) {
  constexpr float reach = 1.f / 16;    // radii
  constexpr float same_facing = 0.9f;  // a cosine
  const Vec<D> uphill = normalized(horizontal_part(up, contact.normal));
  const Pose<D> from(contact.point + (uphill + contact.normal) * (reach * radius));
  const Shape<D> point = std::conditional_t<D == 2, Circle2, Sphere3>{};
  const std::optional<Hit<D>> hit =
      Query<D>{context.world, context.filter, cast_shape_of(point, from, contact.normal * (-2 * reach * radius))}
          .first();
  return hit && dot(hit->normal, contact.normal) > same_facing;
}

/// The contact of a walk from the state `from` that it should have slid along, or null. An edge that it runs into is
/// none, or a dash that clips a ledge would be thrown upwards.
template <int D>
const Touch<D>* find_steep_face(const MoveContext<D>& context, const CharacterSettings<D>& settings,
                                const CharacterState<D>& from, const Input<D>& input, const Step<D>& walk) {
  const Vec<D> up = normalized(from.up);
  for (const Touch<D>& contact : walk.contacts) {
    if (!is_steep(contact, up)) continue;
    if (from.ground == Ground::steep || dot(input.launch.value_or(from.velocity), contact.normal) > 0 ||
        is_on_face(context, contact, size_of(settings.shape).radius, up))
      return &contact;
  }
  return nullptr;
}

template <int D>
std::span<const Touch<D>> contacts_of(const Step<D>& step) {
  return {step.contacts.begin(), step.contacts.size()};
}

/// The same step, as the walk that is steered at the velocity that it has.
template <int D>
SIDLE_NOINLINE void walk_on(const MoveContext<D>& context, const CharacterSettings<D>& settings,
                            CharacterState<D>& state, Input<D> input, float dt, Step<D>& step) {
  input.move = state.velocity;
  step_among_solids(context, settings, state, input, dt, step);
}

/// All that a move changes, so that it can be taken back.
template <int D>
class Checkpoint {
 public:
  Checkpoint(const MoveContext<D>& context, const CharacterState<D>& state)
      : context_(context), state_(state), bends_(context.bends()), listed_(context.listed()) {}

  const CharacterState<D>& state() const { return state_; }

  void restore(CharacterState<D>& state) const {
    state = state_;
    if (context_.trail != nullptr) context_.trail->resize(bends_);
    if (context_.more_contacts != nullptr) context_.more_contacts->resize(listed_);
  }

 private:
  const MoveContext<D>& context_;
  CharacterState<D> state_;
  std::size_t bends_;
  std::size_t listed_;
};

/// One step, in parts.
template <int D>
class Coast {
 public:
  Coast(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state)
      : context_(context),
        fences_at_start_(context.fences),
        settings_(settings),
        state_(state),
        start_(state.position),
        up_(normalized(state.up)),
        radius_(size_of(settings.shape).radius),
        limits_(walk_limits_of(settings, up_)) {}

  /// Leaves the state halfway if the step is not `ok`.
  void take(Input<D> input, float dt, Step<D>& step) {
    const float way = length(free_velocity(settings_, state_, input, dt)) * dt / radius_;
    const float parts = clamp(::ceilf(max(dt / longest_part_time, way / longest_part_way)), 1.f, most_parts);
    input.displacement /= parts;
    step.step_rise = 0;
    step.jumped = step.landed = step.hit_ceiling = step.out_of_bounds = false;
    step.contacts.clear();
    for (int left = static_cast<int>(parts); left > 0; --left) {
      Step<D> part;
      take_part(input, dt / parts, part);
      step.ok = part.ok;
      if (!step.ok) return;
      add_part(part, step);
      if (left == 1) break;
      if (context_.trail != nullptr) context_.trail->push_back(state_.position);
      bring_fences_along();
      input = {.displacement = input.displacement, .gravity_scale = input.gravity_scale};
    }
  }

 private:
  void add_part(const Step<D>& part, Step<D>& step) const {
    step.motion = state_.position - start_;
    step.step_rise += part.step_rise;
    step.stepped_up = step.step_rise > 0;
    step.jumped = step.jumped || part.jumped;
    step.landed = step.landed || part.landed;
    step.hit_ceiling = step.hit_ceiling || part.hit_ceiling;
    step.crushed = part.crushed;
    const Contacts<D> earlier = std::exchange(step.contacts, part.contacts);
    add_earlier_contacts(context_, step.contacts, earlier, up_);
  }

  void bring_fences_along() {
    const Vec<D> gone = state_.position - start_;
    for (std::size_t i = 0; i < fences_at_start_.size(); ++i) {
      Fence<D>& fence = fences_[i] = fences_at_start_[i];
      fence.gap = max(fence.gap + dot(fence.normal, gone), 0.f);
      if constexpr (D == 2) fence.aside -= static_cast<float>(dot(perpendicular(precise(fence.normal)), precise(gone)));
    }
    context_.fences = {fences_.data(), fences_at_start_.size()};
  }

  /// Landings, steps and ceilings are left to the walk.
  void take_part(const Input<D>& input, float dt, Step<D>& part) {
    const Checkpoint<D> before(context_, state_);
    const Momentum<D> momentum = momentum_of(settings_, state_, input, dt, up_);
    walk_on(context_, settings_, state_, input, dt, part);
    if (!part.ok || part.crushed) return;
    const Touch<D>* const face = find_steep_face(context_, settings_, before.state(), input, part);
    if (face == nullptr) return;
    // At the foot of a face, a box also touches the upright side of that corner, which does not bar the way up.
    if (state_.ground == Ground::ground)
      return run_up_face(momentum.horizontal, input, D == 2 ? std::span<const Touch<D>>(face, 1) : contacts_of(part));
    if (momentum.on_ground || part.hit_ceiling) return;
    before.restore(state_);
    const float lost = speed_lost(settings_, input, dt);
    const Vec<D> velocity = momentum.horizontal + momentum.slide + up_ * (momentum.upward - lost);
    // Root motion is steering, and so climbs no face.
    const Vec<D> across = horizontal_part(input.displacement, up_);
    const Vec<D> shift = clipped(across, contacts_of(part), up_) + (input.displacement - across);
    const Contacts<D> met_by_walk = part.contacts;
    const std::size_t listed = context_.listed();
    slide((velocity + up_ * (lost / 2)) * dt + shift, sane(velocity), part);
    note_closing_speeds(context_, listed, momentum, lost, input.displacement, dt, up_, part);
    // What has cut the root motion short was hit, even if the slide then stays clear of it.
    if (length(shift - input.displacement) > noticeable_share * length(input.displacement))
      add_earlier_contacts(context_, part.contacts, met_by_walk, up_);
  }

  /// `velocity` is what it would have at the end with nothing in its way.
  void slide(Vec<D> motion, Vec<D> velocity, Step<D>& part) {
    part.contacts.clear();
    const MoveResult<D> result = slide_among_anything(context_, settings_.shape, state_.position, up_,
                                                      {.motion = motion, .came_along = state_.velocity}, part.contacts);
    part.ok = result.is_whole;
    part.motion = result.position - state_.position;
    part.crushed = result.crushed;
    part.step_rise = 0;
    part.landed = false;
    for (Touch<D>& contact : Access::items(part.contacts)) contact.side = side_of(contact.normal);

    const std::span<const Touch<D>> touched = touching(result, part.contacts);
    for (const Touch<D>& passed : contacts_of(part).subspan(touched.size())) {
      if (holds_back(passed, contacts_of(part))) velocity -= passed.normal * min(dot(velocity, passed.normal), 0.f);
    }
    state_.position = result.position;
    slide_on(touched, velocity);
  }

  /// As in a flight, a floor takes nothing from the velocity. Nor does a seam that a capsule's skin is about to reach:
  /// that edge leans against the way, but lies in the face of a nearer contact. `contact` is one of `all`.
  bool holds_back(const Touch<D>& contact, std::span<const Touch<D>> all) const {
    const auto hides = [&](const Touch<D>& nearer) {
      return nearer.side != Side::floor &&
             abs(dot(contact.point - nearer.point, nearer.normal)) <= contact_gap * radius_;
    };
    return contact.side != Side::floor && (D == 2 || std::none_of(all.data(), &contact, hides));
  }

  /// The nearest velocity that enters none of the contacts.
  Vec<D> along_faces(Vec<D> velocity, std::span<const Touch<D>> contacts) const {
    const auto give_of = [&](const Touch<D>& contact) {
      return holds_back(contact, contacts) ? std::optional(0.f) : std::nullopt;
    };
    return clip_velocity(velocity, contacts, {}, give_of);
  }

  Side side_of(Vec<D> normal) const {
    const float tilt = dot(normal, up_);
    return tilt >= limits_.walkable ? Side::floor : (tilt <= -ceiling_limit ? Side::ceiling : Side::wall);
  }

  /// Sets the velocity to what the faces leave of `free`, and the ground to the steep face that this runs along.
  void slide_on(std::span<const Touch<D>> touched, Vec<D> free) {
    state_.velocity = along_faces(free, touched);
    const auto bears = [&](const Touch<D>& contact) {
      return is_steep(contact, up_) && dot(state_.velocity, contact.normal) <= noticeable_share * length(free);
    };
    const auto face = std::find_if(touched.begin(), touched.end(), bears);
    const bool slides = face != touched.end();
    state_.ground = slides ? Ground::steep : Ground::air;
    state_.ground_collider = slides ? face->collider : ColliderId{};
    state_.ground_character = {};
    state_.ground_normal = slides ? face->normal : Vec<D>{};
    // Several faces act as one plane, as in a gully.
    state_.slide_normal = slides ? normalized(along_faces(-up_, touched) + up_) : Vec<D>{};
    state_.footing = 0;
  }

  /// From the ground, momentum leads up a steep face if that takes the character higher than a step. So one that is
  /// slow, or that only brushes a wall, stays on its feet.
  void run_up_face(Vec<D> horizontal, const Input<D>& input, std::span<const Touch<D>> contacts) {
    const float least_squared = 2 * settings_.gravity * input.gravity_scale * limits_.step_height;
    if (dot(horizontal, horizontal) - dot(state_.velocity, state_.velocity) <= max(least_squared, 0.f)) return;
    const Vec<D> floor = dot(state_.ground_normal, up_) >= limits_.walkable ? state_.ground_normal : up_;
    const Vec<D> way = normalized(horizontal * dot(floor, up_) - up_ * dot(floor, horizontal));
    const Vec<D> free = way * length(horizontal);
    const float upward = dot(along_faces(free, contacts), up_);
    if (upward > 0 && square(upward) > least_squared) slide_on(contacts, free);
  }

  MoveContext<D> context_;
  std::span<const Fence<D>> fences_at_start_;
  const CharacterSettings<D>& settings_;
  CharacterState<D>& state_;
  Vec<D> start_;
  Vec<D> up_;
  float radius_;
  WalkLimits limits_;
  std::array<Fence<D>, most_part_fences> fences_;
};

/// A slide knows nothing of the outer limit, and the parts of a step share no budget.
template <int D>
bool may_go_in_parts(const MoveContext<D>& context, const CharacterSettings<D>& settings,
                     const CharacterState<D>& state, const Input<D>& input, float dt) {
  const float speed = length(free_velocity(settings, state, input, dt)) + abs(speed_lost(settings, input, dt));
  const float reach = 2 * (speed * dt + length(input.displacement) + size_of(settings.shape).height);
  return context.fences.size() <= most_part_fences &&
         is_within(state.position, outer_limit_of(settings.shape) - reach) &&
         !is_over_longest_move(settings.shape, wished_motion(settings, state, input, dt));
}

template <int D>
SIDLE_NOINLINE void go_in_parts(const MoveContext<D>& context, const CharacterSettings<D>& settings,
                                const Checkpoint<D>& before, CharacterState<D>& state, const Input<D>& input, float dt,
                                Step<D>& step) {
  before.restore(state);
  Coast<D>(context, settings, state).take(input, dt, step);
  if (!step.ok) before.restore(state);
}

}  // namespace

template <int D>
SIDLE_NOINLINE void coast(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                          const Input<D>& input, float dt, Step<D>& step) {
  const Checkpoint<D> before(context, state);
  const auto may_part = [&] { return may_go_in_parts(context, settings, before.state(), input, dt); };
  if (state.ground != Ground::steep || !may_part()) {
    walk_on(context, settings, state, input, dt, step);
    const bool has_met_wall = step.ok && step.contacts.find(Side::wall) != nullptr;
    if (!has_met_wall || find_steep_face(context, settings, before.state(), input, step) == nullptr || !may_part())
      return;
  }
  go_in_parts(context, settings, before, state, input, dt, step);
}

template void coast(const MoveContext<2>&, const CharacterSettings2&, CharacterState2&, const Input2&, float, Step2&);
template void coast(const MoveContext<3>&, const CharacterSettings3&, CharacterState3&, const Input3&, float, Step3&);

}  // namespace sidle::detail
