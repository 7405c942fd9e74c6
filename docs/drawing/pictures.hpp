// The pictures of docs/how-it-works.md. Every position and result in them comes from a call to the library.
#pragma once

#include "drawing.hpp"

namespace sidle::drawing {

// In plane.cpp.
Drawing draw_overlap();
Drawing draw_time_of_impact();
Drawing draw_sliding();
Drawing draw_seams();

// In walks.cpp.
Drawing draw_slopes();
Drawing draw_steps();
Drawing draw_snapping();

}  // namespace sidle::drawing
