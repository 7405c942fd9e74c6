#include "drawing.hpp"

#include <array>
#include <cmath>
#include <sstream>

namespace sidle::drawing {
namespace {

constexpr float rest_seconds = 1;
constexpr float arrow_head = 7;

constexpr std::array<std::string_view, 7> class_names = {"solid", "body", "ghost", "wish", "ground", "steep", "air"};
constexpr std::string_view style_sheet = R"(<style>
*{fill:none;stroke-linecap:round;stroke-linejoin:round}
.card{fill:#f6f8fa;stroke:#d0d7de}
.solid{fill:#c9d1dc;stroke:#667085}
.body{fill:#3b7bf6;fill-opacity:.75;stroke:#1d4fb8}
.ghost{fill:#3b7bf6;fill-opacity:.1;stroke:#3b7bf6;stroke-opacity:.45}
.wish{stroke:#667085;stroke-dasharray:4 4}
.ground{stroke:#1a8f4e;stroke-width:2.5}
.steep{stroke:#e2572f;stroke-width:2.5}
.air{stroke:#9245d6;stroke-width:2.5}
text{fill:#24292f;font:13px sans-serif;text-anchor:middle}
</style>
)";

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

std::string attribute(Style style) { return attribute("class", class_names.at(static_cast<std::size_t>(style))); }

std::string text_of(Vec2 point) { return number(point.x) + "," + number(point.y); }

std::string text_of(std::span<const Vec2> points, char separator) {
  std::string text;
  for (const Vec2 point : points) text += (text.empty() ? "" : std::string(1, separator)) + text_of(point);
  return text;
}

std::string rounded_box(Vec2 size, float radius) {
  return "<rect" + attribute("x", number(-size.x / 2)) + attribute("y", number(-size.y / 2)) +
         attribute("width", number(size.x)) + attribute("height", number(size.y)) + attribute("rx", number(radius));
}

/// The start of an element, up to its last attribute.
std::string opening_of(const Shape2& shape) {
  if (const auto* box = shape.get_if<Box2>()) return rounded_box(box->size, 0);
  if (const auto* capsule = shape.get_if<Capsule2>()) {
    return rounded_box({2 * capsule->radius, capsule->height}, capsule->radius);
  }
  if (const auto* circle = shape.get_if<Circle2>()) return "<circle" + attribute("r", number(circle->radius));
  return "<polygon" + attribute("points", text_of(shape.get_if<Polygon2>()->points(), ' '));
}

}  // namespace

std::string number(float value, int decimals) {
  const double scale = std::pow(10., decimals);
  std::ostringstream text;
  text << std::round(value * scale) / scale + 0.;  // adding 0 turns -0 into 0
  return text.str();
}

Drawing::Drawing(std::string_view title, float height)
    : text_(R"(<svg xmlns="http://www.w3.org/2000/svg" width="720")" + attribute("height", number(height)) +
            attribute("viewBox", "0 0 720 " + number(height)) + ">\n<title>" + std::string(title) + "</title>\n" +
            std::string(style_sheet) + R"(<rect class="card" x=".5" y=".5" width="719" rx="8")" +
            attribute("height", number(height - 1)) + "/>\n") {}

void Drawing::shape(const PlacedShape2& placed, Style style) {
  const float degrees = std::atan2(placed.rotation.sin, placed.rotation.cos) / radians(1);
  const std::string turn = degrees == 0 ? "" : " rotate(" + number(degrees) + ")";
  text_ += opening_of(placed.shape) + attribute(style) +
           attribute("transform", "translate(" + text_of(placed.position) + ")" + turn) + "/>\n";
}

void Drawing::moving_shape(const Shape2& shape, std::span<const Vec2> path, float seconds) {
  std::string values = text_of(path, ';');
  const auto rests = static_cast<std::size_t>(static_cast<float>(path.size()) * rest_seconds / seconds);
  for (std::size_t i = 0; i < rests; ++i) values.append(";").append(text_of(path.back()));
  text_ += "<g" + attribute("transform", "translate(" + text_of(path.back()) + ")") + ">" + opening_of(shape) +
           attribute(Style::body) + R"(/><animateTransform attributeName="transform" type="translate")" +
           R"( repeatCount="indefinite")" + attribute("dur", number(seconds + rest_seconds) + "s") +
           attribute("values", values) + "/></g>\n";
}

void Drawing::line(std::span<const Vec2> points, Style style) {
  text_ += "<polyline" + attribute(style) + attribute("points", text_of(points, ' ')) + "/>\n";
}

void Drawing::arrow(Vec2 from, Vec2 to, Style style) {
  const Vec2 back = normalized(from - to) * arrow_head;
  const Vec2 aside = Vec2{-back.y, back.x} * 0.6f;
  line(std::array{from, to}, style);
  line(std::array{to, to + back + aside}, style);
  line(std::array{to, to + back - aside}, style);
}

void Drawing::label(Vec2 at, std::string_view text) {
  text_ +=
      "<text" + attribute("x", number(at.x)) + attribute("y", number(at.y)) + ">" + std::string(text) + "</text>\n";
}

}  // namespace sidle::drawing
