// `sidle inspect --world`.
#pragma once

#include <string>

#include "commands.hpp"

namespace sidle::cli {

std::string inspect_world(const InspectOptions& options);

}  // namespace sidle::cli
