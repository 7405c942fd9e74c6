#include "levels/map/names.hpp"

#include <algorithm>

#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {

bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(std::string(a)) == lower_case(std::string(b));
}

bool is_one_of(std::string_view name, std::span<const std::string_view> names) {
  return std::any_of(names.begin(), names.end(), [&](std::string_view other) { return same_name(name, other); });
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
