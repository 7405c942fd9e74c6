#include "picture/svg.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "number_text.hpp"

namespace sidle::cli {
namespace {

// The length of the UTF-8 character that starts the text, or 0 if XML allows none such.
std::size_t character_length(std::string_view text) {
  constexpr std::array<std::uint32_t, 5> least_code{' ', 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  if (ones == 1 || ones > 4 || ones > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> ones);
  for (std::size_t i = 1; i < ones; ++i) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    if (std::countl_one(next) != 1) return 0;
    code = code << 6U | (next & 0x3fU);
  }
  const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
  if (code < least_code[ones] || reserved) return 0;
  return ones == 0 ? 1 : ones;
}

}  // namespace

Attribute::Attribute(std::string_view name, std::string_view value)
    : text_(std::string(name) + "=\"" + escaped(value) + '"') {}

Attribute::Attribute(std::string_view name, double value)
    : Attribute(name, number_text(value, std::chars_format::general, 5)) {}

Attribute::Attribute(std::string_view name, Colour value)
    : Attribute(name,
                "rgb(" + number_text(value[0]) + ',' + number_text(value[1]) + ',' + number_text(value[2]) + ')') {}

std::string element(std::string_view name, std::initializer_list<Attribute> attributes, std::string_view content) {
  std::string text = '<' + std::string(name);
  for (const Attribute& attribute : attributes) text.append(" ").append(attribute.text());
  if (content.empty()) return text + "/>\n";
  return text.append(">").append(content).append("</").append(name).append(">\n");
}

std::string moved(double x, double y, std::string_view content) {
  return element("g", {{"transform", "translate(" + plain_text(x) + ' ' + plain_text(y) + ')'}}, content);
}

std::string points_text(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2 point : points) {
    append_number(text += text.empty() ? "" : " ", point.x, std::chars_format::fixed, 1);
    append_number(text += ',', point.y, std::chars_format::fixed, 1);
  }
  return text;
}

std::string escaped(std::string_view text) {
  constexpr std::string_view markup = "<>&\"";
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (markup.find(text[0]) != std::string_view::npos) {
      result += "&#" + number_text(int{text[0]}) + ';';
    } else {
      result += length > 0 ? text.substr(0, length) : "?";
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return result;
}

}  // namespace sidle::cli
