// Who may skip a step. A step is a pure function, so one that changed nothing would change nothing again, until the
// character, its input, the time step or something near it changes. Sleep alters no result.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "scene/character_data.hpp"

namespace sidle::detail {

template <int D>
void wake(Character<D>& character) {
  character.is_asleep = false;
}

/// After an edit of the character or of a collider near it, which may have left the two overlapping.
template <int D>
void disturb(Character<D>& character) {
  wake(character);
  character.is_disturbed = true;
}

/// Its step will leave it where it is, and tell of a move that was too long.
template <int D>
void refuse_move(Character<D>& character) {
  wake(character);
  character.is_refused = true;
}

/// Before the character is put at `position`.
template <int D>
void wake_if_moved(Character<D>& character, Vec<D> position) {
  if (position != character.state.position) wake(character);
}

/// Before the character is given `input` on top of `pending`.
template <int D>
void wake_if_steered(Character<D>& character, const Input<D>& pending, const Input<D>& input) {
  if (!character.is_asleep) return;
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = input;
  const bool holds_the_same = move == pending.move && fly == pending.fly && gravity_scale == pending.gravity_scale;
  if (!holds_the_same || acts_once(input) || acts_once(pending)) wake(character);
}

/// Before its motor is given `controls` in place of `held`. Bits are compared, in any floating-point mode.
template <int D>
void wake_if_steered(Character<D>& character, const Controls<D>& held, const Controls<D>& controls) {
  if (!character.is_asleep) return;
  using Bits = std::array<std::uint32_t, D>;
  const auto& [stick, jump, air_jump, drop, run] = controls;
  if (bit_cast<Bits>(stick) != bit_cast<Bits>(held.stick) || jump != held.jump || air_jump != held.air_jump ||
      drop != held.drop || run != held.run)
    wake(character);
}

/// A state before a step. As bytes, it is copied and compared in one go, and not field by field.
template <int D>
using StateBytes = std::array<std::byte, sizeof(CharacterState<D>)>;

template <int D>
StateBytes<D> bytes_of_state(const Character<D>& character) {
  StateBytes<D> bytes;
  std::memcpy(bytes.data(), &character.state, bytes.size());
  return bytes;
}

template <int D>
CharacterState<D> state_of(const StateBytes<D>& bytes) {
  CharacterState<D> state;
  std::memcpy(&state, bytes.data(), bytes.size());
  return state;
}

/// After a step from the state `before`. `would_repeat` says that nothing acted on it that the next step lacks.
template <int D>
void sleep_if_unchanged(Character<D>& character, const StateBytes<D>& before, bool would_repeat) {
  character.is_asleep = would_repeat && character.step.motion == Vec<D>{} &&
                        std::memcmp(before.data(), &character.state, before.size()) == 0;
}

}  // namespace sidle::detail
