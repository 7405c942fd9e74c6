// Finding the pairs of characters that could meet, at a cost in line with the number of characters.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Lists the pairs, and among them the overlaps, the presses and the riders. Returns false, with the lists unfinished,
/// if there are far more than a packed crowd has.
template <int D>
bool try_to_find_neighbours(SceneData<D>& scene, const TickOptions& options);

/// The same whatever their number, after it has shortened the long moves that could meet very many.
template <int D>
void find_neighbours(SceneData<D>& scene, float dt, const TickOptions& options);

/// Grows some bounds by the crowd's `margins`, and adds the pairs that come of it.
template <int D>
void find_more_neighbours(SceneData<D>& scene);

}  // namespace sidle::detail
