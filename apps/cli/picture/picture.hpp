// The picture of a run: its level from above, the paths, a scale bar and a key.
#pragma once

#include <string>
#include <vector>

#include <sidle/mesh.hpp>

#include "picture/paths.hpp"
#include "run.hpp"

namespace sidle::cli {

/// The text of an SVG file.
std::string draw_picture(const Run3& run, const Mesh& level, std::vector<Path<3>> paths);

}  // namespace sidle::cli
