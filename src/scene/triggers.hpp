// Who went into and out of which trigger.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Whether it is a trigger, or a grid that may have trigger tiles.
template <int D>
bool holds_triggers(const ColliderDef<D>& def);

/// Brings `visits` up to date and lists the `trigger_events`. It needs the tick's `moves`.
template <int D>
void gather_trigger_events(SceneData<D>& scene);

}  // namespace sidle::detail
