// Plays a script, and holds the laws against each of its moves.
#pragma once

#include <string_view>

#include "soak/judge.hpp"
#include "soak/scenes/script.hpp"

namespace sidle::soak {

/// With a law's name, it checks that one alone.
template <int D>
Judge try_script(const Script<D>& script, std::string_view only_law = {});

}  // namespace sidle::soak
