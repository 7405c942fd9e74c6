// Where a projectile goes that is in an overlap.
#pragma once

#include <optional>

#include "movement/bounce/projectile.hpp"

namespace sidle::detail {

/// A position near its own at which it fits, which may be that one. Nothing, if none is found.
template <int D>
std::optional<DVec<D>> free_place_near(const Projectile<D>& projectile);

}  // namespace sidle::detail
