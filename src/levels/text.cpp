#include "levels/text.hpp"

#include <algorithm>
#include <bit>

#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view utf16_little_endian_mark = "\xFF\xFE";
constexpr std::string_view utf16_big_endian_mark = "\xFE\xFF";

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int followers = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> followers) | (code >> (6 * followers)));
  for (int left = followers - 1; left >= 0; --left) text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool little_endian) {
  if (bytes.size() % 2 != 0) throw Refusal("the UTF-16 text ends in the middle of a character");
  const auto unit = [&](std::size_t at) -> char32_t {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return little_endian ? second << 8U | first : first << 8U | second;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    const bool starts_pair = (code & 0xFC00U) == 0xD800 && at + 2 < bytes.size();
    if (starts_pair && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(text, code);
  }
  return text;
}

// The second byte tells control characters, overlong forms, surrogates and what lies beyond Unicode.
bool begins_printable(unsigned char lead, unsigned char second) {
  if (lead == 0xC2 || lead == 0xE0) return second >= 0xA0;
  if (lead == 0xED) return second < 0xA0;
  if (lead == 0xF0) return second >= 0x90;
  if (lead == 0xF4) return second < 0x90;
  return lead > 0xC2 && lead < 0xF4;
}

// The bytes in the first character; 0 if it is a control character or is malformed.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > text.size() || !begins_printable(lead, static_cast<unsigned char>(text[1]))) return 0;
  const std::string_view followers = text.substr(1, length - 1);
  const auto follows = [](unsigned char byte) { return std::countl_one(byte) == 1; };
  return std::all_of(followers.begin(), followers.end(), follows) ? length : 0;
}

}  // namespace

std::string decode_text(std::string bytes) {
  const bool little_endian = bytes.starts_with(utf16_little_endian_mark);
  if (little_endian || bytes.starts_with(utf16_big_endian_mark)) bytes = from_utf16(bytes, little_endian);
  if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
  return bytes;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, printable_length(text));
    result += character.empty() ? "?" : character;
    text.remove_prefix(std::max<std::size_t>(character.size(), 1));
  }
  return result;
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
