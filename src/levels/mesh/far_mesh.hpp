// Meshes that lie so far from the origin that floats cannot hold their shape.
#pragma once

#include <sidle/levels.hpp>

#include "levels/mesh/soup.hpp"

namespace sidle::levels {

/// Refuses a soup that rounding has bent and that another `origin` would save, and names such an origin.
void check_near_origin(const Soup& soup, const MeshOptions& options);

}  // namespace sidle::levels
