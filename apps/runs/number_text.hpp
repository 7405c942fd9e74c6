// Numbers as text, whatever the locale.
#pragma once

#include <array>
#include <charconv>
#include <string>

namespace sidle::cli {

/// Appends the shortest text that reads back as the same number, unless `format` says otherwise.
template <class Number, class... Format>
void append_number(std::string& text, Number number, Format... format) {
  std::array<char, 64> digits;
  const auto [end, error] = std::to_chars(digits.data(), digits.data() + digits.size(), number, format...);
  if (error == std::errc{}) text.append(digits.data(), end);
}

/// The same as a string of its own.
template <class Number, class... Format>
std::string number_text(Number number, Format... format) {
  std::string text;
  append_number(text, number, format...);
  return text;
}

/// The number without an exponent and without needless digits.
template <class Number>
std::string plain_text(Number number) {
  return number_text(number, std::chars_format::fixed);
}

/// As in "1 triangle" and "2 triangles".
inline std::string counted(std::size_t count, const std::string& noun) {
  return number_text(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace sidle::cli
