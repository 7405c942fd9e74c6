#include "levels/text.hpp"

#include <iterator>

#include <utf8.h>

#include "levels/refusal.hpp"

namespace sidle::levels {

std::string_view utf8_text(std::string_view bytes) {
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Refusal("the file is UTF-16; save it as UTF-8");
  }
  return bytes.starts_with(utf8_mark) ? bytes.substr(utf8_mark.size()) : bytes;
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char32_t code : code_points(text)) {
    const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
    utf8::append(is_control ? U'?' : code, std::back_inserter(result));
  }
  return result;
}

std::u32string code_points(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
  std::u32string codes;
  utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(codes));
  return codes;
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace sidle::levels
