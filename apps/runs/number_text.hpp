// Numbers as text, whatever the locale. They go through fmt, as macOS before 13.3 has no `to_chars` for floats.
#pragma once

#include <charconv>
#include <iterator>
#include <string>

#include <fmt/format.h>

namespace sidle::cli {

/// Appends the fewest digits that read back as the same number.
template <class Number>
void append_number(std::string& text, Number number) {
  fmt::format_to(std::back_inserter(text), "{}", number);
}

/// Appends it with this many decimals if the style is `fixed`, and otherwise with this many significant digits at most.
inline void append_number(std::string& text, double number, std::chars_format style, int precision) {
  text += style == std::chars_format::fixed ? fmt::format("{:.{}f}", number, precision)
                                            : fmt::format("{:.{}g}", number, precision);
}

/// The same as a string of its own.
template <class Number, class... Format>
std::string number_text(Number number, Format... format) {
  std::string text;
  append_number(text, number, format...);
  return text;
}

/// As in "1 triangle" and "2 triangles".
inline std::string counted(std::size_t count, const std::string& noun) {
  return number_text(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace sidle::cli
