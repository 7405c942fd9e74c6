#include "levels/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "levels/text.hpp"

namespace sidle::levels {
namespace {

// Levenshtein's distance.
std::size_t edits_between(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t swap = letter == name[i - 1] ? 0 : 1;
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + swap}));
    }
  }
  return row.back();
}

}  // namespace

std::string advice_for(std::string_view typed, std::initializer_list<std::string_view> names) {
  const std::string lower = lower_case(std::string(typed));
  const auto edits = [&](std::string_view name) -> std::size_t {
    return typed.size() > 2 && name.starts_with(typed) ? 1 : edits_between(lower, name);
  };
  const std::string_view nearest = std::min(names, [&](auto a, auto b) { return edits(a) < edits(b); });
  if (2 * edits(nearest) <= nearest.size()) return "did you mean \"" + std::string(nearest) + "\"?";
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return "the fields here are " + list;
}

}  // namespace sidle::levels
