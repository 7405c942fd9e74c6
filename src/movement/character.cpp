// A character's step, for both dimensions: from input to velocity, through the solver, and back to the state.
#include <sidle/character.hpp>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_moves.hpp"
#include "movement/clip_velocity.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/solvers.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// Taken off the cosine of the slope limit, so that a slope built at exactly that angle is walkable despite rounding.
constexpr float slope_rounding = 1e-4f;

// A velocity that points up by less than this share of its size was meant to be horizontal.
constexpr float horizontal_rounding = 1e-4f;

// A character whose velocity has less than this share of its wish was held back.
constexpr float kept_share = 0.999f;

constexpr float default_step_share_of_height = 1.f / 6;

/// Good to a millionth up to 90 degrees, at a fifth of the cost of `sin_cos`.
float cosine(float degrees) {
  const float q = -square(degrees * 0.0174532925f);
  return 1 + q * (1.f / 2 + q * (1.f / 24 + q * (1.f / 720 + q * (1.f / 40320 + q * (1.f / 3628800)))));
}

/// Takes from a velocity what points into the walls among the contacts. With `up` zero, any direction counts as
/// horizontal.
template <int D>
Vec<D> clipped(Vec<D> velocity, const Contacts<D>& contacts, Vec<D> up) {
  const auto is_wall = [up](const Touch<D>& contact) {
    const Vec<D> normal = horizontal_part(contact.normal, up);
    return contact.side != Side::floor && dot(normal, normal) > square(least_support);
  };
  // Little may be left, and under a tilted `up` rounding could make that point off the ground.
  return horizontal_part(clip_velocity(velocity, contacts, up, is_wall), up);
}

/// The same without gravity. Walls that face along an axis, as those of tiles do, each take just their own part.
Vec2 clipped(Vec2 velocity, const Contacts2& contacts) {
  Vec2 rest = velocity;
  for (const Touch2& contact : contacts) {
    if (contact.normal.x * contact.normal.y != 0) return clipped(velocity, contacts, {});
    const float away = dot(rest, contact.normal);
    rest += contact.normal * ((abs(away) - away) / 2);
  }
  return rest;
}

Vec3 clipped(Vec3 velocity, const Contacts3& contacts) { return clipped(velocity, contacts, {}); }

/// A velocity under gravity, split into the part that is steered and the part that falls.
template <int D>
struct Momentum {
  Vec<D> horizontal = {};
  float upward = 0;
  bool on_ground = false;
  bool jumped = false;
};

template <int D>
Momentum<D> apply_input(const CharacterState<D>& state, const Input<D>& input, Vec<D> up) {
  if (input.launch) return {horizontal_part(*input.launch, up), dot(*input.launch, up)};
  const Vec<D> horizontal = horizontal_part(input.move.value_or(state.velocity), up);
  const float upward = dot(state.velocity, up);
  if (state.ground != Ground::ground) return {horizontal, upward};
  if (input.jump > 0) return {.horizontal = horizontal, .upward = input.jump, .jumped = true};
  const auto points_up = [up](Vec<D> v) {
    return dot(v, up) > 0 && square(dot(v, up)) > square(horizontal_rounding) * dot(v, v);
  };
  if (points_up(state.velocity) || points_up(input.displacement) || input.gravity_scale < 0)
    return {horizontal, max(upward, 0.f)};
  return {.horizontal = horizontal, .on_ground = true};
}

template <int D>
void record(const MoveResult<D>& result, CharacterState<D>& state, Step<D>& step) {
  step.motion = result.position - state.position;
  step.step_rise = result.step_rise;
  step.stepped_up = result.step_rise > 0;
  step.landed = result.landed && state.ground != Ground::ground;
  step.hit_ceiling = result.hit_ceiling;
  step.crushed = result.crushed;
  step.ok = true;
  state.position = result.position;
  state.ground = result.ground;
  state.ground_collider = result.ground_collider;
  state.ground_character = result.ground_character;
  state.ground_normal = result.ground_normal;
  state.footing = result.footing;
}

template <int D>
Vec<D> up_of(const CharacterState<D>& state) {
  return dot(state.up, state.up) == 1 ? state.up : normalized(state.up);
}

template <int D>
Vec<D> steered_velocity(const CharacterState<D>& state, const Input<D>& input) {
  return input.launch ? *input.launch : (input.move ? *input.move : state.velocity);
}

template <int D>
void step_without_gravity(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                          const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> velocity = steered_velocity(state, input);
  const SlideMove<D> move = {velocity * dt + input.displacement, state.velocity, settings.corner_correction};
  slide_body(context, settings.shape, state.position, up_of(state), move, step.contacts,
             [&](const MoveResult<D>& result) {
               state.velocity = result.blocked ? clipped(velocity, step.contacts) : velocity;
               step.jumped = false;
               record(result, state, step);
             });
}

template <int D>
float speed_lost(const CharacterSettings<D>& settings, const Input<D>& input, float dt) {
  return settings.gravity * input.gravity_scale * dt;
}

/// Moving at the mean of the old and the new speed follows the true parabola at any tick rate.
template <int D>
WalkMove<D> walk_move_of(const CharacterState<D>& state, const Momentum<D>& momentum, float lost, const Input<D>& input,
                         float dt, Vec<D> up) {
  return {.horizontal = momentum.horizontal * dt + horizontal_part(input.displacement, up),
          .rise = (momentum.upward - lost / 2) * dt + dot(input.displacement, up),
          .on_ground = momentum.on_ground,
          .drops = input.drop && state.ground == Ground::ground && !momentum.jumped,
          .footing = state.footing,
          .ground_normal = state.ground_normal,
          .was_held_back =
              dot(state.velocity, momentum.horizontal) < kept_share * dot(momentum.horizontal, momentum.horizontal)};
}

template <int D>
void step_under_gravity(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                        const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = apply_input(state, input, up);
  const float lost = speed_lost(settings, input, dt);
  auto mover = mover_for(context, settings.shape, state.position, up);
  mover.walk(walk_move_of(state, momentum, lost, input, dt, up), walk_limits_of(settings, up));
  const MoveResult<D>& result = mover.finish(step.contacts);

  float upward = momentum.on_ground || result.landed ? 0 : momentum.upward - lost;
  if (result.hit_ceiling) upward = min(upward, 0.f);
  state.velocity =
      (result.blocked ? clipped(momentum.horizontal, step.contacts, up) : momentum.horizontal) + up * upward;
  step.jumped = momentum.jumped;
  record(result, state, step);
}

template <int D>
Step<D> checked_step(const WorldData<D>& world, const CharacterSettings<D>& settings, CharacterState<D>& state,
                     const Input<D>& input, float dt) {
  const StandardFloatMode mode;
  Step<D> step;
  if (world.refuses("step", fault_of(settings, state, input, dt))) return step;
  const Filter filter{.mask = settings.mask, .layer = settings.layer};
  step_character<D>({world, filter}, settings, state, input, dt, step);
  return step;
}

}  // namespace

template <int D>
WalkLimits walk_limits_of(const CharacterSettings<D>& settings, Vec<D> up) {
  CharacterSize size = size_of(settings.shape);
  // A box does not turn with `up`, so it may stand on its side.
  if (D == 2 && up.y == 0) size = {size.height / 2, size.radius * 2};
  return {.walkable = cosine(settings.max_slope_degrees) - slope_rounding,
          .step_height = settings.step_height.value_or(size.height * default_step_share_of_height),
          .snap_distance = settings.snap_distance.value_or(size.radius),
          .corner_correction = settings.corner_correction};
}

template <int D>
Vec<D> wished_motion(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (move_mode(settings, input) == MoveMode::slide) return steered_velocity(state, input) * dt + input.displacement;
  const Vec<D> up = up_of(state);
  const WalkMove<D> move =
      walk_move_of(state, apply_input(state, input, up), speed_lost(settings, input, dt), input, dt, up);
  return move.on_ground ? move.horizontal : move.horizontal + up * move.rise;
}

template <int D>
Vec<D> free_velocity(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (move_mode(settings, input) == MoveMode::slide) return steered_velocity(state, input);
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = apply_input(state, input, up);
  return momentum.horizontal + up * (momentum.on_ground ? 0 : momentum.upward - speed_lost(settings, input, dt));
}

template <int D>
void step_character(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                    const Input<D>& input, float dt, Step<D>& step) {
  step.contacts.clear();
  if (move_mode(settings, input) == MoveMode::slide) {
    step_without_gravity(context, settings, state, input, dt, step);
  } else {
    step_under_gravity(context, settings, state, input, dt, step);
  }
}

template WalkLimits walk_limits_of(const CharacterSettings2&, Vec2);
template Vec2 free_velocity(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template Vec2 wished_motion(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template void step_character(const MoveContext<2>&, const CharacterSettings2&, CharacterState2&, const Input2&, float,
                             Step2&);
template WalkLimits walk_limits_of(const CharacterSettings3&, Vec3);
template Vec3 free_velocity(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template Vec3 wished_motion(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template void step_character(const MoveContext<3>&, const CharacterSettings3&, CharacterState3&, const Input3&, float,
                             Step3&);

}  // namespace sidle::detail

namespace sidle {

Step2 step(const World2& world, const CharacterSettings2& settings, CharacterState2& state, const Input2& input,
           float dt) {
  return detail::checked_step(detail::Access::data(world), settings, state, input, dt);
}

Step3 step(const World3& world, const CharacterSettings3& settings, CharacterState3& state, const Input3& input,
           float dt) {
  return detail::checked_step(detail::Access::data(world), settings, state, input, dt);
}

}  // namespace sidle
