// Makes a script smaller for as long as it still breaks a clause.
#pragma once

#include "soak/judge.hpp"
#include "soak/scenes/script.hpp"

namespace sidle::soak {

/// The breach of the same clause in the smallest script that is found.
template <int D>
Breach shrunk(const Script<D>& script, const Breach& breach);

}  // namespace sidle::soak
