// Who touches whom at the end of a tick.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Puts a collider among the `reporters`, unless it is there.
template <int D>
void add_reporter(SceneData<D>& scene, ColliderId id);

/// Takes from the `reporters` those that are gone or no longer report.
template <int D>
void prune_reporters(SceneData<D>& scene);

/// Lists the contacts and their events. It needs the `trigger_overlaps` of this tick.
template <int D>
void gather_contacts(SceneData<D>& scene);

}  // namespace sidle::detail
