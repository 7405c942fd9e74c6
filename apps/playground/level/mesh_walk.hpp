// A walk through a user's mesh, as one more sample.
#pragma once

#include <memory>

#include "level/mesh_level.hpp"
#include "sample.hpp"

namespace sidle::playground {

/// Null if the character fits nowhere. From an `earlier` walk, which may be null, it takes over the settings, and the
/// player's place if that is still free.
std::unique_ptr<samples::Sample> walk_in(MeshLevel level, const samples::Sample* earlier);

}  // namespace sidle::playground
