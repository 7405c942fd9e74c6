// What a character under gravity sets out with: its state and its input, as a velocity.
#pragma once

#include "movement/checked_moves.hpp"
#include "movement/clip_velocity.hpp"

namespace sidle::detail {

/// A velocity, split into the part that is steered and the part that falls.
template <int D>
struct Momentum {
  Vec<D> horizontal = {};
  float upward = 0;
  bool on_ground = false;
  bool jumped = false;
  // These two are for one that is steered into the face that it slides along.
  Vec<D> slide = {};       // the horizontal velocity that the face gives it
  float extra_upward = 0;  // what the face will take from the vertical move by deflecting it
};

template <int D>
float speed_lost(const CharacterSettings<D>& settings, const Input<D>& input, float dt) {
  return input.fly ? 0 : settings.gravity * input.gravity_scale * dt;
}

template <int D>
bool points_up(Vec<D> v, Vec<D> up) {
  constexpr float rounding = 1e-4f;  // with less than this share along `up`, it was meant to be horizontal
  return dot(v, up) > 0 && square(dot(v, up)) > square(rounding) * dot(v, v);
}

/// Whether the game has written an upward velocity. One that points up only as `up` has turned a little does not count.
template <int D>
bool is_thrown(const CharacterState<D>& state, float lost, Vec<D> up) {
  constexpr float little_turn = 0.7f;  // a cosine
  // Under a tilted `up`, a landing leaves a rounding of the fall, which may point anywhere.
  constexpr float least_share_of_gravity = 0.01f;
  if (!points_up(state.velocity, up) || dot(state.velocity, up) < least_share_of_gravity * lost) return false;
  return dot(state.slide_normal, up) < little_turn || points_up(state.velocity, state.slide_normal);
}

/// Whether root motion rises as fast as a jump that clears what the character steps and snaps over. A bob does not.
template <int D>
bool is_lifted(const CharacterSettings<D>& settings, const Input<D>& input, float dt, Vec<D> up) {
  if (!points_up(input.displacement, up)) return false;
  const WalkLimits limits = walk_limits_of(settings, up);
  const double height = max(limits.step_height, limits.snap_distance);
  return square<double>(dot(input.displacement, up)) > 2 * height * speed_lost(settings, input, dt) * dt;
}

/// Steering into a face is left for the solver to clip, as only that knows the other walls of a corner. The slide must
/// then come from the vertical move alone. On a gentle face that would be many times as long, and overshoot its end.
template <int D>
Momentum<D> momentum_off_ground(const CharacterState<D>& state, Vec<D> steered, float lost, Vec<D> up) {
  constexpr float least_sine_squared = 0.25f;
  const float upward = dot(state.velocity, up);
  if (state.slide_normal == Vec<D>{}) return {steered, upward};
  const Vec<D> outwards = horizontal_part(state.slide_normal, up);
  const float sine_squared = dot(outwards, outwards);
  const Vec<D> slide = keep_sliding({}, state, up, lost);
  if (dot(steered, outwards) >= -noticeable_share * length(steered) || sine_squared < least_sine_squared ||
      slide == Vec<D>{})
    return {keep_sliding(steered, state, up, lost), upward};
  return {.horizontal = steered, .upward = upward, .slide = slide, .extra_upward = upward / sine_squared - upward};
}

/// The vertical part of root motion, unless it is only the rounding of a tilted `up`.
template <int D>
float root_motion_up(Vec<D> displacement, Vec<D> up) {
  const float rise = dot(displacement, up);
  return rise == 0 || square(rise) < square(tolerance_share) * dot(displacement, displacement) ? 0 : rise;
}

/// The horizontal part of root motion. A walk is measured along the ground, so where a clip rises or sinks with the
/// slope, that counts towards the length.
template <int D>
Vec<D> root_motion_across(const CharacterState<D>& state, Vec<D> displacement, bool on_ground, Vec<D> up) {
  if (dot(displacement, up) == 0) return displacement;
  const Vec<D> across = horizontal_part(displacement, up);
  if (!on_ground) return across;
  const DVec<D> normal = precise(state.ground_normal);
  const double run = length(precise(across));
  const double flatness = dot(normal, precise(up));
  if (!(run > 0 && flatness > noticeable_share && length(normal) < 2)) return across;
  const double slope = -dot(normal, precise(across)) / (run * flatness);
  const double stretch = sqrt(1 + square(slope));
  return across * static_cast<float>(clamp((1 + slope * dot(displacement, up) / run) / stretch, 1.0, stretch));
}

template <int D>
Momentum<D> momentum_of(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                        float dt, Vec<D> up) {
  if (input.launch)
    return {.horizontal = horizontal_part(*input.launch, up),
            .upward = dot(*input.launch, up),
            .jumped = input.launch_is_jump};
  if (input.fly) {
    const Vec<D> way = *input.fly * dt + input.displacement;
    return {.horizontal = horizontal_part(*input.fly, up),
            .upward = root_motion_up(*input.fly, up),
            .on_ground = state.is_on_ground() && !points_up(way, up) && !points_up(way, state.ground_normal)};
  }
  const Vec<D> horizontal = horizontal_part(input.move.value_or(state.velocity), up);
  const float upward = dot(state.velocity, up);
  if (state.ground != Ground::ground)
    return momentum_off_ground(state, horizontal, speed_lost(settings, input, dt), up);
  if (input.jump > 0) return {.horizontal = horizontal, .upward = input.jump, .jumped = true};
  if (is_thrown(state, speed_lost(settings, input, dt), up) || is_lifted(settings, input, dt, up) ||
      input.gravity_scale < 0)
    return {horizontal, max(upward, 0.f)};
  return {.horizontal = horizontal, .on_ground = true};
}

}  // namespace sidle::detail
