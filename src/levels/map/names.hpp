// Names that people typed, which match in any letter case.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sidle::levels {

bool same_name(std::string_view a, std::string_view b);

bool is_one_of(std::string_view name, std::span<const std::string_view> names);

/// In small letters. "DeepWater2" and "deep_water" both have the words "deep" and "water".
std::vector<std::string> words_of(std::string_view name);

bool has_word(std::string_view name, std::span<const std::string_view> words);

/// The first few names in quotes, with commas between them, for a message.
std::string listed(std::span<const std::string> names);

}  // namespace sidle::levels
