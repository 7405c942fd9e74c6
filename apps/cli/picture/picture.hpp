// The picture of a run: its level, from above in 3D, the paths, a scale bar and a key.
#pragma once

#include <string>
#include <vector>

#include <sidle/map.hpp>
#include <sidle/mesh.hpp>

#include "picture/paths.hpp"
#include "run.hpp"

namespace sidle::cli {

/// The text of an SVG file.
std::string draw_picture(const Run2& run, const Map& level, const std::vector<Path<2>>& paths);
std::string draw_picture(const Run3& run, const Mesh& level, std::vector<Path<3>> paths);

}  // namespace sidle::cli
