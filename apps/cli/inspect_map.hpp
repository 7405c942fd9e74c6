// `sidle inspect` for 2D maps.
#pragma once

#include <string>

#include "commands.hpp"

namespace sidle::cli {

std::string inspect_map(const InspectOptions& options);

}  // namespace sidle::cli
