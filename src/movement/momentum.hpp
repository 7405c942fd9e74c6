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
};

template <int D>
float speed_lost(const CharacterSettings<D>& settings, const Input<D>& input, float dt) {
  return settings.gravity * input.gravity_scale * dt;
}

template <int D>
bool points_up(Vec<D> v, Vec<D> up) {
  constexpr float rounding = 1e-4f;  // with less than this share along `up`, it was meant to be horizontal
  return dot(v, up) > 0 && square(dot(v, up)) > square(rounding) * dot(v, v);
}

/// Whether the game has written an upward velocity. One that points up only as `up` has turned a little does not count.
template <int D>
bool is_thrown(const CharacterState<D>& state, Vec<D> up) {
  constexpr float little_turn = 0.7f;  // a cosine
  if (!points_up(state.velocity, up)) return false;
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

template <int D>
Momentum<D> momentum_of(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                        float dt, Vec<D> up) {
  if (input.launch) return {horizontal_part(*input.launch, up), dot(*input.launch, up)};
  const Vec<D> horizontal = horizontal_part(input.move.value_or(state.velocity), up);
  const float upward = dot(state.velocity, up);
  if (state.ground != Ground::ground)
    return {keep_sliding(horizontal, state, up, speed_lost(settings, input, dt)), upward};
  if (input.jump > 0) return {.horizontal = horizontal, .upward = input.jump, .jumped = true};
  if (is_thrown(state, up) || is_lifted(settings, input, dt, up) || input.gravity_scale < 0)
    return {horizontal, max(upward, 0.f)};
  return {.horizontal = horizontal, .on_ground = true};
}

}  // namespace sidle::detail
