// A motor's modes. Each looks at the world and makes an input; no solver knows of them.
#pragma once

#include <optional>

#include "scene/modes/situation.hpp"

namespace sidle::detail {

/// Whether `drive_with_modes` could do anything but walk.
template <int D>
bool has_use_for_modes(const MotorSettings& settings, const Motor& motor, const WorldData<D>& world) {
  return uses_walls(settings) || is_in_a_mode(motor) || (volume_layers_of(settings) & world.named_layers) != 0;
}

/// Chooses the mode for a tick, and gives its input.
template <int D>
Input<D> drive_with_modes(const DriveCall<D>& call);

// Each of these gives nothing where its mode does not apply.

template <int D>
std::optional<Input<D>> climb(const Situation<D>& now);
template <int D>
std::optional<Input<D>> swim(const Situation<D>& now);
/// Goes on with a hang or a mantle.
template <int D>
std::optional<Input<D>> stay_on_ledge(const Situation<D>& now);
/// In the air: grabs a ledge, jumps off a wall, or slides down it.
template <int D>
std::optional<Input<D>> meet_wall(const Situation<D>& now);
/// Mantles onto a bank that the stick pushes at, up to this height.
template <int D>
std::optional<Input<D>> climb_out(const Situation<D>& now, float height);

}  // namespace sidle::detail
