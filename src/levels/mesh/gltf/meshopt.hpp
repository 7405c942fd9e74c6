// Buffer views that are compressed with meshoptimizer.
#pragma once

#include <string>
#include <string_view>

#include "levels/mesh/gltf/data_budget.hpp"

namespace sidle::levels::gltf {

/// The bytes of the view whose compression is described by `extension`.
std::string decode_meshopt(const Json& extension, std::string_view packed, DataBudget& budget);

}  // namespace sidle::levels::gltf
