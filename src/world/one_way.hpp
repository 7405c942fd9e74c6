// Which sides of a one-way collider block. A side does if its normal has more than a threshold along `one_way`.
#pragma once

namespace sidle::detail {

/// For a move: the side is turned that way by more than 0.6 degrees.
constexpr float least_facing = 0.01f;

/// For a query. It is finer, so a query can hit a nearly parallel side that a move passes.
constexpr double least_blocking_cosine = 0x1p-16;

}  // namespace sidle::detail
