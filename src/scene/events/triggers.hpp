// Who went into and out of which trigger.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Whether it is a trigger, or a grid that may have trigger tiles.
template <int D>
bool holds_triggers(const ColliderDef<D>& def);

/// Whether a cell of a grid is a trigger or a part of one, which a floor by itself is not.
bool is_trigger_tile(const ColliderDef2& grid, Cell cell);

/// Comes after the colliders have moved, and before anyone is followed.
template <int D>
void index_trigger_moves(SceneData<D>& scene);

/// Notes the trigger overlaps of a character that has just stepped. The tracker's path lacks only its end.
template <int D>
void follow_step(const SceneData<D>& scene, Tracker<D>& tracker, const Character<D>& character);

/// After all steps: brings `trigger_overlaps` up to date and lists the `trigger_events`.
template <int D>
void gather_trigger_events(SceneData<D>& scene);

}  // namespace sidle::detail
