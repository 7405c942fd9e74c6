// The text of SVG elements.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "picture/image.hpp"

namespace sidle::cli {

/// A name with a value, which is escaped.
class Attribute {
 public:
  Attribute(std::string_view name, std::string_view value);
  Attribute(std::string_view name, double value);
  Attribute(std::string_view name, Colour value);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

/// `content` is markup.
std::string element(std::string_view name, std::initializer_list<Attribute> attributes, std::string_view content = {});

/// Any bytes as text that is valid in XML. What is not UTF-8, and control codes, become question marks.
std::string escaped(std::string_view text);

}  // namespace sidle::cli
