// Finding the structure of JSON text without parsing it.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace sidle::levels {

constexpr bool is_opening(char letter) { return letter == '[' || letter == '{'; }

/// The first bracket, brace or quote from `at` on, or a place past the end.
inline std::size_t next_mark(std::string_view text, std::size_t at) {
  static constexpr auto is_mark = [] {
    std::array<bool, 256> marks = {};
    for (const char mark : std::string_view("[]{}\"")) marks[static_cast<unsigned char>(mark)] = true;
    return marks;
  }();
  while (at < text.size() && !is_mark[static_cast<unsigned char>(text[at])]) ++at;
  return at;
}

/// The end of a string, or a place past the end of the text.
inline std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

}  // namespace sidle::levels
