#include "picture/page.hpp"

#include <algorithm>
#include <cmath>

#include "number_text.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

// In pixels.
constexpr double margin = 40;
constexpr double header_height = 100;
constexpr double footer_height = 110;
constexpr double footer_width = 1400;
constexpr double longest_scale_bar = 260;
constexpr double key_start = 380;

constexpr double display_scale = 0.625;

std::string draw_header(const Page& page) {
  return element("text", {{"y", 50.0}, {"font-size", 32.0}, {"font-weight", "bold"}}, escaped(page.title)) +
         element("text", {{"y", 84.0}}, escaped(page.facts));
}

// The longest bar that fits and measures 1, 2 or 5 times a power of ten.
std::string draw_scale_bar(const Page& page) {
  const double longest = longest_scale_bar / page.pixels_per_unit;
  const double power = std::pow(10, std::floor(std::log10(longest)));
  double length = power;
  for (const double factor : {2, 5}) {
    if (power * factor <= longest) length = power * factor;
  }
  const double width = length * page.pixels_per_unit;
  return block(0, width, 4, wall_colour) + block(0, 3, 18, wall_colour) + block(width - 3, 3, 18, wall_colour) +
         label(width + 12, measure_text(length, page.unit));
}

}  // namespace

std::string draw_page(const Page& page) {
  const double width = std::max<double>(page.map_size.x, footer_width) + 2 * margin;
  const double height = header_height + double{page.map_size.y} + footer_height;
  return element("svg",
                 {{"xmlns", "http://www.w3.org/2000/svg"},
                  {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                  {"width", width * display_scale},
                  {"height", height * display_scale},
                  {"viewBox", "0 0 " + number_text(width) + ' ' + number_text(height)},
                  {"font-family", "sans-serif"},
                  {"font-size", 22.0},
                  {"fill", wall_colour}},
                 element("rect", {{"width", width}, {"height", height}, {"fill", paper_colour}}) +
                     moved(margin, 0, draw_header(page)) +
                     moved((width - double{page.map_size.x}) / 2, header_height, page.map) +
                     moved(margin, height - margin - swatch, draw_scale_bar(page) + moved(key_start, 0, page.key)));
}

std::string block(double x, double width, double height, Colour fill) {
  return element("rect",
                 {{"x", x}, {"y", (swatch - height) / 2}, {"width", width}, {"height", height}, {"fill", fill}});
}

std::string label(double x, std::string_view text) { return element("text", {{"x", x}, {"y", 20.0}}, escaped(text)); }

std::string measure_text(double amount, std::string_view unit) {
  constexpr double least_with_exponent = 9999.5;
  const std::string digits = std::abs(amount) < least_with_exponent ? number_text(amount, std::chars_format::general, 4)
                                                                    : number_text(std::round(amount));
  return digits + ' ' + std::string(unit);
}

}  // namespace sidle::cli
