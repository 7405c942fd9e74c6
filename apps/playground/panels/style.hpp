// The look of the panels.
#pragma once

#include "sample.hpp"

namespace sidle::playground {

/// Sets the colours and the spacing, and loads the fonts.
void set_style(float pixels_per_point);

void heading(const char* text);
/// A wrapped paragraph.
void note(const std::string& text, samples::Colour colour);

}  // namespace sidle::playground
