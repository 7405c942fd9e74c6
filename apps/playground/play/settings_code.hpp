// Settings as C++, to paste into a game.
#pragma once

#include <string>

#include "sample.hpp"

namespace sidle::playground {

/// A declaration for each of the settings that there are. Fields that have their default are left out.
template <int D>
std::string settings_code(const samples::Dials<D>& dials);

}  // namespace sidle::playground
