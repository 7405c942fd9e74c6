// Relaxing one press after another takes a push down a row only slowly, and hardly at all through a light character
// between two heavy ones. So each straight row is first solved as a whole.
#pragma once

#include "scene/crowd/crowd_data.hpp"

namespace sidle::detail {

/// Sets the motions of the pushers in each row, and the amounts of its presses.
template <int D>
void settle_rows(Crowd<D>& crowd);

}  // namespace sidle::detail
