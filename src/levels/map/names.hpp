// Names that people typed, which match in any letter case.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace sidle::levels {

inline bool same_name(std::string_view a, std::string_view b) {
  const auto lowered = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return a.size() == b.size() &&
         std::equal(a.begin(), a.end(), b.begin(), [&](char x, char y) { return lowered(x) == lowered(y); });
}

bool is_one_of(std::string_view name, std::span<const std::string_view> names);

/// Cuts the first word off a name; empty if none is left. "DeepWater2" and "deep_water" both have two words.
std::string_view take_word(std::string_view& name);

bool has_word(std::string_view name, std::span<const std::string_view> words);

/// The first few names in quotes, with commas between them, for a message.
std::string listed(std::span<const std::string> names);

}  // namespace sidle::levels
