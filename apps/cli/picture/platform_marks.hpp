// The platforms of a run as SVG.
#pragma once

#include <string>
#include <vector>

#include "picture/paths.hpp"
#include "run.hpp"

namespace sidle::cli {

/// The edges of the platforms at tick 0, and the ways of their centres.
template <int D>
struct PlatformMarks {
  std::vector<Path<D>> edges = {};
  std::vector<Path<D>> ways = {};
};

/// Of the first platforms alone, in world units.
template <int D>
PlatformMarks<D> marks_of(const Run<D>& run);

/// Points are in pixels.
std::string draw_platforms(const PlatformMarks<2>& marks);

}  // namespace sidle::cli
