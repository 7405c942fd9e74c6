// Whoever needs the space that another leaves steps after it. A job steps the followers of one region, one after
// another, and a follower is put off to a later wave only for a leader of another job. No result depends on jobs or
// waves.
#pragma once

#include <cstdint>
#include <span>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Takes the batches' waits. Where they wait for each other in a ring, the smallest needs are given up, and those links
/// no longer follow.
template <int D>
void form_waves(SceneData<D>& scene);

/// Those whom a job is to step in a wave. Each job is asked for each wave in turn, from 1.
template <int D>
std::span<const std::uint32_t> followers_in(const Waves& waves, CrowdLists<D>& lists, std::uint32_t wave);

/// After the last wave has stepped.
void forget_waves(Waves& waves);

}  // namespace sidle::detail
