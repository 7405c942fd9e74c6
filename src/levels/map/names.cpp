#include "levels/map/names.hpp"

#include <algorithm>

#include "levels/refusal.hpp"

namespace sidle::levels {

bool is_one_of(std::string_view name, std::span<const std::string_view> names) {
  return std::any_of(names.begin(), names.end(), [&](std::string_view other) { return same_name(name, other); });
}

std::string_view take_word(std::string_view& name) {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  while (!name.empty() && !is_small(name.front()) && !is_capital(name.front())) name.remove_prefix(1);
  std::size_t end = 0;
  while (end < name.size() && is_capital(name[end])) ++end;
  while (end < name.size() && is_small(name[end])) ++end;
  const std::string_view word = name.substr(0, end);
  name.remove_prefix(end);
  return word;
}

bool has_word(std::string_view name, std::span<const std::string_view> words) {
  while (!name.empty()) {
    if (is_one_of(take_word(name), words)) return true;
  }
  return false;
}

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t most_listed = 40;
  if (names.empty()) return "none";
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), most_listed))) {
    list += (list.empty() ? "" : ", ") + in_quotes(name);
  }
  if (names.size() > most_listed) list += " and " + std::to_string(names.size() - most_listed) + " more";
  return list;
}

}  // namespace sidle::levels
