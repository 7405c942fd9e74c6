// A character's step, for both dimensions: from input to velocity, through the solver, and back to the state.
#include <sidle/character.hpp>

#include <new>
#include <optional>

#include "geometry/float_mode.hpp"
#include "geometry/inlining.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_moves.hpp"
#include "movement/closing_speed.hpp"
#include "movement/coast.hpp"
#include "movement/floors.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/momentum.hpp"
#include "movement/move_budget.hpp"
#include "movement/outer_limit.hpp"
#include "movement/solvers.hpp"
#include "movement/velocity_after_move.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// Taken off the cosine of the slope limit, so that a slope built at exactly that angle is walkable despite rounding.
constexpr float slope_rounding = 1e-4f;

constexpr float default_step_share_of_height = 1.f / 6;

/// Good to a millionth up to 90 degrees, at a fifth of the cost of `sin_cos`.
float cosine(float degrees) {
  const float q = -square(degrees * 0.0174532925f);
  return 1 + q * (1.f / 2 + q * (1.f / 24 + q * (1.f / 720 + q * (1.f / 40320 + q * (1.f / 3628800)))));
}

/// How things stood before a move near the outer limit.
template <int D>
struct BeforeMove {
  BeforeMove() {}  // NOLINT(modernize-use-equals-default): any other move would pay for filling it with zeros

  union {
    CharacterState<D> state;
  };
  std::size_t bends = 0;  // of the trail
};

/// Stops a character that has arrived at the outer limit. One that a slope has turned over the limit stays where it
/// was, as does one that was beyond it already.
template <int D>
SIDLE_NOINLINE void stop_at_outer_limit(const MoveContext<D>& context, const Shape<D>& shape, Vec<D> wished,
                                        const BeforeMove<D>& before, CharacterState<D>& state, Step<D>& step) {
  const float limit = outer_limit_of(shape);
  if (leads_beyond({}, state.position, limit)) {
    if (context.trail != nullptr) context.trail->resize(before.bends);
    state = before.state;
    state.velocity = {};
    step = {.ok = true, .out_of_bounds = true, .carried_turn = step.carried_turn, .contacts = step.contacts};
    return;
  }
  // A wall near the start may have ended a move that was bound for the limit.
  if (is_within(state.position, limit / 2) && !is_over_longest_move(shape, step.motion)) return;
  const Vec<D> kept = motion_within(before.state.position, wished, limit);
  for (int axis = 0; axis < D; ++axis) {
    if (kept[axis] == wished[axis]) continue;
    state.velocity[axis] = 0;
    step.out_of_bounds = true;
  }
}

/// Calls `make_move` with what the outer limit leaves of the motion that is `wished`. There is one call, so that it is
/// inlined.
template <int D, class MakeMove>
void move_within_outer_limit(const MoveContext<D>& context, const Shape<D>& shape, Vec<D> wished,
                             CharacterState<D>& state, Step<D>& step, const MakeMove& make_move) {
  const float limit = outer_limit_of(shape);
  float extent = 0;
  for (int axis = 0; axis < D; ++axis) extent = max(extent, max(abs(state.position[axis]), 2 * abs(wished[axis])));
  const bool may_arrive = extent >= brink_of(limit / 2);
  BeforeMove<D> before;
  Vec<D> motion = wished;
  if (may_arrive) [[unlikely]] {
    new (&before.state) CharacterState<D>(state);
    before.bends = context.bends();
    if (leads_beyond({}, state.position, limit))
      return stop_at_outer_limit(context, shape, wished, before, state, step);
    motion = motion_up_to(state.position, wished, limit);
  }
  make_move(motion);
  if (may_arrive && step.ok) [[unlikely]]
    stop_at_outer_limit(context, shape, wished, before, state, step);
}

template <int D>
void record(const MoveResult<D>& result, CharacterState<D>& state, Step<D>& step) {
  step.motion = result.position - state.position;
  step.step_rise = result.step_rise;
  step.stepped_up = result.step_rise > 0;
  step.landed = result.landed && state.ground != Ground::ground;
  step.hit_ceiling = result.hit_ceiling;
  step.crushed = result.crushed;
  step.out_of_bounds = false;
  state.position = result.position;
  state.ground = result.ground;
  state.ground_collider = result.ground_collider;
  state.ground_character = result.ground_character;
  state.ground_normal = result.ground_normal;
  state.footing = result.footing;
  state.slide_normal = {};
}

template <int D>
Vec<D> up_of(const CharacterState<D>& state) {
  return dot(state.up, state.up) == 1 ? state.up : normalized(state.up);
}

template <int D>
Vec<D> steered_velocity(const CharacterState<D>& state, const Input<D>& input) {
  if (input.launch) return *input.launch;
  return input.fly ? *input.fly : (input.move ? *input.move : state.velocity);
}

template <int D>
void step_without_gravity(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                          const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> velocity = steered_velocity(state, input);
  const std::size_t listed = context.listed();
  move_within_outer_limit(context, settings.shape, velocity * dt + input.displacement, state, step, [&](Vec<D> motion) {
    const SlideMove<D> move = {motion, state.velocity, settings.corner_correction};
    slide_body(
        context, settings.shape, state.position, state.up, move, step.contacts, [&](const MoveResult<D>& result) {
          step.ok = result.is_whole;
          if (!step.ok) return;
          state.velocity = result.blocked ? clipped(velocity, in_the_way(result, step.contacts)) : velocity;
          if (result.blocked)
            note_closing_speeds(context, listed, velocity + velocity_of_motion(input.displacement, dt), step.contacts);
          step.jumped = input.launch && input.launch_is_jump;
          record(result, state, step);
        });
  });
}

/// Moving at the mean of the old and the new speed follows the true parabola at any tick rate.
template <int D>
WalkMove<D> walk_move_of(const CharacterState<D>& state, const Momentum<D>& momentum, float lost, const Input<D>& input,
                         float dt, Vec<D> up) {
  return {
      .horizontal = momentum.horizontal * dt + root_motion_across(state, input.displacement, momentum.on_ground, up),
      .rise = (momentum.upward + momentum.extra_upward - lost / 2) * dt + root_motion_up(input.displacement, up),
      .on_ground = momentum.on_ground,
      .drops = input.drop && state.ground == Ground::ground && !momentum.jumped,
      .footing = state.footing,
      .ground_normal = state.ground_normal,
      .last_motion = state.velocity * dt,
      .free_fall = lost / 2 * dt};
}

template <int D>
Vec<D> motion_of(const WalkMove<D>& move, Vec<D> up) {
  return move.on_ground ? move.horizontal : move.horizontal + up * move.rise;
}

template <int D>
void step_under_gravity(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                        const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = momentum_of(settings, state, input, dt, up);
  const float lost = speed_lost(settings, input, dt);
  WalkMove<D> move = walk_move_of(state, momentum, lost, input, dt, up);
  const Vec<D> wished = motion_of(move, up);
  const std::size_t listed = context.listed();
  move_within_outer_limit(context, settings.shape, wished, state, step, [&](Vec<D> motion) {
    if (motion != wished) [[unlikely]] {
      move.horizontal = horizontal_part(motion, up);
      move.rise = dot(motion, up);
    }
    WalkLimits limits = walk_limits_of(settings, up);
    if (input.fly) limits.snap_distance = clamp(-move.rise, 0.f, limits.snap_distance);  // no faster than it sinks
    const MoveResult<D> result = walk_body(context, settings.shape, state.position, up, move, limits, step.contacts);
    step.ok = result.is_whole;
    if (!step.ok) return;
    step.jumped = momentum.jumped;
    record(result, state, step);
    if (momentum.on_ground ? result.blocked : !step.contacts.empty())
      note_closing_speeds(context, listed, momentum, lost, input.displacement, dt, up, step);
    update_velocity(momentum, lost, result, step, up, state);
  });
}

/// A slide among tiles is so short that handing values on would be much of it. So in 2D the step is one function.
SIDLE_FLATTEN SIDLE_NOINLINE void step_without_gravity(const MoveContext<2>& context,
                                                       const CharacterSettings2& settings, CharacterState2& state,
                                                       const Input2& input, float dt, Step2& step) {
  step_without_gravity<2>(context, settings, state, input, dt, step);
}

template <int D>
Step<D> checked_step(const WorldData<D>& world, const CharacterSettings<D>& settings, CharacterState<D>& state,
                     const Input<D>& input, float dt) {
  const StandardFloatMode mode;
  Step<D> step;
  if (world.refuses("step", fault_of(settings, state, input, dt)) ||
      world.refuses("step", fault_of_place(settings.shape, state.position)))
    return step;
  const Filter filter{.mask = blocking_mask(world, settings), .layer = settings.layer};
  step_character<D>({world, filter}, settings, state, input, dt, step);
  if (world.refuses("step", step.ok ? nullptr : too_long_a_move)) step = {};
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
      walk_move_of(state, momentum_of(settings, state, input, dt, up), speed_lost(settings, input, dt), input, dt, up);
  return motion_of(move, up);
}

template <int D>
Vec<D> free_velocity(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (move_mode(settings, input) == MoveMode::slide) return steered_velocity(state, input);
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = momentum_of(settings, state, input, dt, up);
  return momentum.horizontal + up * (momentum.on_ground ? 0 : momentum.upward - speed_lost(settings, input, dt));
}

template <int D>
void step_among_solids(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                       const Input<D>& input, float dt, Step<D>& step) {
  step.contacts.clear();
  if (move_mode(settings, input) == MoveMode::slide) {
    const Ground before = state.ground;
    step_without_gravity(context, settings, state, input, dt, step);
    if (context.world.floor_count != 0) stand_on_floor(context, settings, before, state, step);
  } else if (is_coasting(state, input, dt)) {
    coast(context, settings, state, input, dt, step);
  } else {
    step_under_gravity(context, settings, state, input, dt, step);
  }
}

template WalkLimits walk_limits_of(const CharacterSettings2&, Vec2);
template Vec2 free_velocity(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template Vec2 wished_motion(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template void step_among_solids(const MoveContext<2>&, const CharacterSettings2&, CharacterState2&, const Input2&,
                                float, Step2&);
template WalkLimits walk_limits_of(const CharacterSettings3&, Vec3);
template Vec3 free_velocity(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template Vec3 wished_motion(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template void step_among_solids(const MoveContext<3>&, const CharacterSettings3&, CharacterState3&, const Input3&,
                                float, Step3&);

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
