#include "picture/svg.hpp"

#include <iterator>

#include <utf8.h>

#include "number_text.hpp"

namespace sidle::cli {
namespace {

bool is_markup(char32_t code) { return code == '<' || code == '>' || code == '&' || code == '"'; }

// XML refuses these two noncharacters, and most control codes.
bool is_printable(char32_t code) { return code >= ' ' && code != 0xfffe && code != 0xffff; }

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
  return element("g", {{"transform", "translate(" + number_text(x) + ' ' + number_text(y) + ')'}}, content);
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
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
  std::string result;
  for (auto at = valid.cbegin(); at != valid.cend();) {
    const char32_t code = utf8::next(at, valid.cend());
    if (is_markup(code)) {
      result += "&#" + number_text(static_cast<int>(code)) + ';';
    } else {
      utf8::append(is_printable(code) ? code : U'?', std::back_inserter(result));
    }
  }
  return result;
}

}  // namespace sidle::cli
