// Wavefront OBJ.
#pragma once

#include <string_view>

#include <sidle/levels.hpp>

#include "levels/mesh/soup.hpp"

namespace sidle::levels {

Soup read_obj(std::string_view text, const MeshOptions& options);

}  // namespace sidle::levels
