// Names that people typed, which match in any letter case.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sidle::levels {

bool same_name(std::string_view a, std::string_view b);

bool is_one_of(std::string_view name, std::span<const std::string_view> names);

/// The first few names in quotes, with commas between them, for a message.
std::string listed(std::span<const std::string> names);

}  // namespace sidle::levels
