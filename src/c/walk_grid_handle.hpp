// What a `sidle_walk_grid` is, for the core and for the map loader.
#pragma once

#include <sidle/sidle.h>
#include <sidle/walk_grid.hpp>

struct sidle_walk_grid {
  sidle::WalkGrid grid;
};
