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

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  bool after_small = false;
  bool in_word = false;
  for (const char letter : name) {
    const bool small = letter >= 'a' && letter <= 'z';
    const bool capital = letter >= 'A' && letter <= 'Z';
    if (small || capital) {
      if (!in_word || (capital && after_small)) words.emplace_back();
      words.back() += small ? letter : static_cast<char>(letter - 'A' + 'a');
    }
    in_word = small || capital;
    after_small = small;
  }
  return words;
}

bool has_word(std::string_view name, std::span<const std::string_view> words) {
  const std::vector<std::string> own = words_of(name);
  return std::find_first_of(own.begin(), own.end(), words.begin(), words.end()) != own.end();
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
