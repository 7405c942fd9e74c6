// Wavefront OBJ.
#pragma once

#include <string_view>

#include "levels/mesh/soup.hpp"

namespace sidle::levels {

Soup read_obj(std::string_view text, const NameFilter& collides);

}  // namespace sidle::levels
