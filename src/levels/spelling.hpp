// Advice on a misspelt name.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace sidle::levels {

/// Suggests the nearest of `names`, which are in lower case, or lists them all if none is near.
std::string advice_for(std::string_view typed, std::initializer_list<std::string_view> names);

}  // namespace sidle::levels
