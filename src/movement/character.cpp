// A character's step, for both dimensions: from input to velocity, through the solver, and back to the state.
#include <sidle/character.hpp>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_moves.hpp"
#include "movement/half_spaces.hpp"
#include "movement/level_part.hpp"
#include "movement/slide_body.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// Taken off the cosine of the slope limit, so that a slope built at exactly that angle is walkable despite rounding.
constexpr float slope_rounding = 1e-4f;

// A velocity that points up by less than this share of its size was meant to be level.
constexpr float level_rounding = 1e-4f;

// A character whose velocity has less than this share of its wish was held back.
constexpr float kept_share = 0.999f;

constexpr float default_step_share_of_height = 1.f / 6;

/// Good to a millionth up to 90 degrees, at a fifth of the cost of `sin_cos`.
float cosine(float degrees) {
  const float q = -square(degrees * 0.0174532925f);
  return 1 + q * (1.f / 2 + q * (1.f / 24 + q * (1.f / 720 + q * (1.f / 40320 + q * (1.f / 3628800)))));
}

/// Takes from a velocity what points into the walls among the contacts. With `up` zero, any direction counts as level.
template <int D>
Vec<D> clipped(Vec<D> velocity, const Contacts<D>& contacts, Vec<D> up) {
  HalfSpaces<D, Contacts<D>::capacity> walls;
  for (const Touch<D>& contact : contacts) {
    const Vec<D> normal = level_part(contact.normal, up);
    if (contact.side != Side::floor && dot(normal, normal) > square(least_support)) walls.add(normal, 0);
  }
  // Little may be left, and under a tilted `up` rounding could make that point off the ground.
  return level_part(allowed_move(velocity, walls.all(), slop_share * length(velocity)), up);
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
  Vec<D> level = {};
  float upward = 0;
  bool on_ground = false;
  bool jumped = false;
};

template <int D>
Momentum<D> apply_input(const CharacterState<D>& state, const Input<D>& input, Vec<D> up) {
  if (input.launch) return {level_part(*input.launch, up), dot(*input.launch, up)};
  const Vec<D> level = level_part(input.move.value_or(state.velocity), up);
  const float upward = dot(state.velocity, up);
  if (state.ground != Ground::ground) return {level, upward};
  if (input.jump > 0) return {.level = level, .upward = input.jump, .jumped = true};
  const auto points_up = [up](Vec<D> v) {
    return dot(v, up) > 0 && square(dot(v, up)) > square(level_rounding) * dot(v, v);
  };
  if (points_up(state.velocity) || points_up(input.displacement) || input.gravity_scale < 0)
    return {level, max(upward, 0.f)};
  return {.level = level, .on_ground = true};
}

template <int D>
void record(const Arrival<D>& arrival, CharacterState<D>& state, Step<D>& step) {
  step.motion = arrival.position - state.position;
  step.step_rise = arrival.step_rise;
  step.stepped_up = arrival.step_rise > 0;
  step.landed = arrival.landed && state.ground != Ground::ground;
  step.hit_ceiling = arrival.hit_ceiling;
  step.crushed = arrival.crushed;
  step.ok = true;
  state.position = arrival.position;
  state.ground = arrival.ground;
  state.ground_collider = arrival.ground_collider;
  state.ground_character = arrival.ground_character;
  state.ground_normal = arrival.ground_normal;
  state.footing = arrival.footing;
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
void step_without_gravity(const Stage<D>& stage, const CharacterSettings<D>& settings, CharacterState<D>& state,
                          const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> velocity = steered_velocity(state, input);
  const Glide<D> glide = {velocity * dt + input.displacement, state.velocity, settings.corner_correction};
  slide_body(stage, settings.shape, state.position, up_of(state), glide, step.contacts, [&](const Arrival<D>& arrival) {
    state.velocity = arrival.blocked ? clipped(velocity, step.contacts) : velocity;
    step.jumped = false;
    record(arrival, state, step);
  });
}

template <int D>
float speed_lost(const CharacterSettings<D>& settings, const Input<D>& input, float dt) {
  return settings.gravity * input.gravity_scale * dt;
}

/// Moving at the mean of the old and the new speed follows the true parabola at any tick rate.
template <int D>
Journey<D> journey_of(const CharacterState<D>& state, const Momentum<D>& momentum, float lost, const Input<D>& input,
                      float dt, Vec<D> up) {
  return {.level = momentum.level * dt + level_part(input.displacement, up),
          .rise = (momentum.upward - lost / 2) * dt + dot(input.displacement, up),
          .on_ground = momentum.on_ground,
          .drops = input.drop && state.ground == Ground::ground && !momentum.jumped,
          .footing = state.footing,
          .ground_normal = state.ground_normal,
          .was_held_back = dot(state.velocity, momentum.level) < kept_share * dot(momentum.level, momentum.level)};
}

template <int D>
void step_under_gravity(const Stage<D>& stage, const CharacterSettings<D>& settings, CharacterState<D>& state,
                        const Input<D>& input, float dt, Step<D>& step) {
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = apply_input(state, input, up);
  const float lost = speed_lost(settings, input, dt);
  Mover<D> mover(stage, settings.shape, state.position, up);
  mover.travel(journey_of(state, momentum, lost, input, dt, up), abilities_of(settings, up));
  const Arrival<D>& arrival = mover.finish(step.contacts);

  float upward = momentum.on_ground || arrival.landed ? 0 : momentum.upward - lost;
  if (arrival.hit_ceiling) upward = min(upward, 0.f);
  state.velocity = (arrival.blocked ? clipped(momentum.level, step.contacts, up) : momentum.level) + up * upward;
  step.jumped = momentum.jumped;
  record(arrival, state, step);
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
Abilities abilities_of(const CharacterSettings<D>& settings, Vec<D> up) {
  Stature stature = stature_of(settings.shape);
  // A box does not turn with `up`, so it may stand on its side.
  if (D == 2 && up.y == 0) stature = {stature.height / 2, stature.radius * 2};
  return {.walkable = cosine(settings.max_slope_degrees) - slope_rounding,
          .step_height = settings.step_height.value_or(stature.height * default_step_share_of_height),
          .snap_distance = settings.snap_distance.value_or(stature.radius),
          .corner_correction = settings.corner_correction};
}

template <int D>
Vec<D> wished_motion(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (settings.gravity == 0) return steered_velocity(state, input) * dt + input.displacement;
  const Vec<D> up = up_of(state);
  const Journey<D> journey =
      journey_of(state, apply_input(state, input, up), speed_lost(settings, input, dt), input, dt, up);
  return journey.on_ground ? journey.level : journey.level + up * journey.rise;
}

template <int D>
Vec<D> free_velocity(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (settings.gravity == 0) return steered_velocity(state, input);
  const Vec<D> up = up_of(state);
  const Momentum<D> momentum = apply_input(state, input, up);
  return momentum.level + up * (momentum.on_ground ? 0 : momentum.upward - speed_lost(settings, input, dt));
}

template <int D>
void step_character(const Stage<D>& stage, const CharacterSettings<D>& settings, CharacterState<D>& state,
                    const Input<D>& input, float dt, Step<D>& step) {
  step.contacts.clear();
  if (settings.gravity == 0) {
    step_without_gravity(stage, settings, state, input, dt, step);
  } else {
    step_under_gravity(stage, settings, state, input, dt, step);
  }
}

template Abilities abilities_of(const CharacterSettings2&, Vec2);
template Vec2 free_velocity(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template Vec2 wished_motion(const CharacterSettings2&, const CharacterState2&, const Input2&, float);
template void step_character(const Stage<2>&, const CharacterSettings2&, CharacterState2&, const Input2&, float,
                             Step2&);
template Abilities abilities_of(const CharacterSettings3&, Vec3);
template Vec3 free_velocity(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template Vec3 wished_motion(const CharacterSettings3&, const CharacterState3&, const Input3&, float);
template void step_character(const Stage<3>&, const CharacterSettings3&, CharacterState3&, const Input3&, float,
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
