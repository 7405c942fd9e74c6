// The parts of a scene's hash that are kept up to date as it changes. Stored bytes name shapes and bases by these
// digests, so how each is computed is part of the format.
#pragma once

#include <cstdint>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// It takes a time that goes with the points of an outline or the tiles of a grid.
template <int D>
std::uint64_t shape_digest_of(const Shape<D>& shape);

/// By which format 1 names it. It takes a time that goes with the cells of a grid, empty ones too.
template <int D>
std::uint64_t former_digest_of(const Shape<D>& shape);

/// In constant time.
template <int D>
std::uint64_t record_digest_of(const ColliderRecord<D>& record);

/// 0 without events.
template <int D>
std::uint64_t events_digest_of(const SceneData<D>& scene);

/// What a removed character adds to the hash: it decides the ids that are given next.
template <int D>
std::uint64_t removed_digest_of(const ColdData<D>& cold);

}  // namespace sidle::detail
