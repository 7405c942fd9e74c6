// Primitives that are compressed with Draco.
#pragma once

#include <vector>

#include "levels/mesh/gltf/component.hpp"
#include "levels/mesh/gltf/data_budget.hpp"

namespace sidle::levels::gltf {

struct DracoMesh {
  std::vector<float> positions = {};        ///< Three for each vertex.
  std::vector<std::uint32_t> indices = {};  ///< Three for each triangle, and not yet checked.
};

/// `component` is that of the primitive's POSITION accessor.
DracoMesh decode_draco(const Json& extension, std::string_view packed, const Component& component, DataBudget& budget);

}  // namespace sidle::levels::gltf
