// How much geometry the data in a file has room for.
#pragma once

#include <span>

#include "levels/mesh/gltf/buffers.hpp"
#include "levels/mesh/gltf/scene.hpp"

namespace sidle::levels::gltf {

/// Only the positions, indices and instances of these placements count, and each stored byte once. So white space,
/// padding, images and accessors without a buffer view earn nothing. It loads buffers, but unpacks nothing.
Capacity measure_capacity(const Json& root, std::span<const Placement> placements, Buffers& buffers);

}  // namespace sidle::levels::gltf
