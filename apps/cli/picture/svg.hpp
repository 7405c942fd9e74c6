// The text of SVG elements.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <sidle/vec.hpp>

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

/// `content`, which is markup, shifted right and down.
std::string moved(double x, double y, std::string_view content);

/// The points as a polyline or a path lists them, to a tenth of a pixel.
std::string points_text(std::span<const Vec2> points);

/// Any bytes as text that is valid in XML. What is not UTF-8, and control codes, become question marks.
std::string escaped(std::string_view text);

}  // namespace sidle::cli
