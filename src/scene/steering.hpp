// Giving characters their inputs and controls, one at a time or many at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_drive.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Why the character cannot be given this, or null.
template <int D>
const char* fault_of_giving(const SceneData<D>& scene, CharacterId id, const Input<D>& input) {
  return scene.find(id) == nullptr ? fault_of_unknown(id) : fault_of(input);
}

template <int D>
const char* fault_of_giving(const SceneData<D>& scene, CharacterId id, const Controls<D>& controls) {
  const Character<D>* character = scene.find(id);
  if (character == nullptr) return fault_of_unknown(id);
  return character->has_motor ? fault_of(controls) : lacks_a_motor;
}

template <int D>
void give(SceneData<D>& scene, std::uint32_t index, const Input<D>& input) {
  Character<D>& character = scene.characters[index];
  Input<D>& pending = character.has_motor ? scene.motors[index].input : character.input;
  if (character.has_motor) scene.motors[index].has_extras = true;
  wake_if_steered(character, pending, input);
  merge_input(pending, input);
}

/// It does no arithmetic, and so works in any floating-point mode.
template <int D>
void give(SceneData<D>& scene, std::uint32_t index, const Controls<D>& controls) {
  MotorData<D>& data = scene.motors[index];
  wake_if_steered(scene.characters[index], data.controls, controls);
  if (controls.jump && !data.controls.jump && !data.presses.is_known) {
    data.presses.jump = data.has_extras = true;
    data.presses.air_jump |= controls.air_jump;
  }
  if (controls.drop && !data.controls.drop) data.presses.drop = data.has_extras = true;
  data.controls = controls;
}

/// Tells the error handler which entry is at fault.
template <int D>
void refuse_entry(const SceneData<D>& scene, std::string_view call, std::size_t entry, const char* fault);

/// Gives `item_at(i)` to `id_at(i)` for each `i` below `count`, or after a fault nothing to anyone.
template <int D, class IdAt, class ItemAt>
bool give_many(SceneData<D>& scene, std::string_view call, std::size_t count, const IdAt& id_at,
               const ItemAt& item_at) {
  const StandardFloatMode mode;
  for (std::size_t i = 0; i < count; ++i) {
    if (const char* fault = fault_of_giving(scene, id_at(i), item_at(i))) [[unlikely]] {
      refuse_entry(scene, call, i, fault);
      return false;
    }
  }
  for (std::size_t i = 0; i < count; ++i) give(scene, id_at(i).index, item_at(i));
  return true;
}

}  // namespace sidle::detail
