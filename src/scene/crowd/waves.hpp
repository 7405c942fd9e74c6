// Whoever needs the space that another leaves steps after it, in a later wave. Those of one wave can step in parallel.
#pragma once

#include <span>

#include "scene/crowd/crowd_data.hpp"

namespace sidle::detail {

/// Takes the `waits`, and fills in the `order`. Where they wait for each other in a ring, the smallest needs are given
/// up, and those links no longer follow.
void form_waves(Waves& waves, std::span<Link> links);

/// After the last wave has stepped.
void forget_waves(Waves& waves);

}  // namespace sidle::detail
