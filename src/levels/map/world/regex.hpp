// The regular expressions of Tiled's worlds. `std::regex` has no limits: a pattern can hang it, or overflow its stack.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "levels/budget.hpp"

namespace sidle::levels {

/// Perl's syntax, but for looking around, back references and the like. A search takes at most as many steps as the
/// length of the program times that of the text.
class Regex {
 public:
  /// The first and the last letter of each.
  using Ranges = std::vector<std::pair<char32_t, char32_t>>;

  struct Instruction {
    enum class Kind { letter, jump, fork, save, start, end, word_edge, no_word_edge };

    Kind kind = Kind::letter;
    int first = 0;   ///< How far a jump or a fork leads; or the index of the letter's set, or of the place to save.
    int second = 0;  ///< How far a fork leads if its first way fails.
  };
  using Program = std::vector<Instruction>;

  /// Refuses a pattern that is wrong, too large, or beyond that syntax.
  explicit Regex(std::string_view pattern);

  std::size_t captures() const { return captures_; }
  /// What each group captures in the first match anywhere in `text`.
  std::optional<std::vector<std::u32string>> search(std::string_view text, Budget& steps) const;

  /// Whether `\w` matches it.
  static bool is_in_words(char32_t letter);

 private:
  class Compiler;
  class Search;

  Program program_;
  std::vector<Ranges> sets_;
  std::size_t captures_ = 0;
};

}  // namespace sidle::levels
