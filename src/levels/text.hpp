// Encodings. Inside the loaders all text is UTF-8, and nothing depends on the locale.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace sidle::levels {

inline constexpr std::string_view white_space = " \t\r\n";

constexpr bool is_white_space(char letter) {
  return std::any_of(white_space.begin(), white_space.end(), [&](char space) { return letter == space; });
}

/// The bytes of a UTF-8 file without its byte order mark. A file with the mark of UTF-16 is refused.
std::string_view utf8_text(std::string_view bytes);

/// The text with `?` for each control character and for what is not UTF-8, so that it prints as one line.
std::string printable(std::string_view text);

/// With `?` for what is not UTF-8.
std::u32string code_points(std::string_view text);

/// The text with its ASCII letters in lower case.
std::string lower_case(std::string text);

std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path path_from_utf8(std::string_view text);

}  // namespace sidle::levels
