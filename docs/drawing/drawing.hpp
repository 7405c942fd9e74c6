// An SVG picture on a light card, which reads on a dark page too. Units are pixels, and y is down.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <sidle/pairs.hpp>

namespace sidle::drawing {

/// Each is a class of the picture's style sheet.
enum class Style { solid, body, ghost, wish, ground, steep, air };

class Drawing {
 public:
  /// The title is for those who cannot see the picture.
  Drawing(std::string_view title, float height);

  /// A circle, a capsule, a box or a polygon.
  void shape(const PlacedShape2& placed, Style style);
  /// A shape that follows the path in `seconds`, rests, and starts again. Where nothing is animated, it is at the end.
  void moving_shape(const Shape2& shape, std::span<const Vec2> path, float seconds);
  void line(std::span<const Vec2> points, Style style);
  void arrow(Vec2 from, Vec2 to, Style style);
  /// Centred on `at`. The text is markup.
  void label(Vec2 at, std::string_view text);

  std::string svg() const { return text_ + "</svg>\n"; }

 private:
  std::string text_;
};

/// With at most that many decimals.
std::string number(float value, int decimals = 1);

}  // namespace sidle::drawing
