// Pixels laid over a level that is seen from above, and the ones that a triangle or an edge covers.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include <sidle/mesh.hpp>

namespace sidle::cli {

/// Columns run along +x and rows along +z. A visitor gets a pixel's index and the height there.
class Grid {
 public:
  Grid(Bounds3 view, int longer_side)
      : corner_(view.min),
        pixels_per_unit_(longer_side / double{std::max(view.max.x - view.min.x, view.max.z - view.min.z)}),
        columns_(std::max(1, static_cast<int>(std::lround(place(view.max).column)))),
        rows_(std::max(1, static_cast<int>(std::lround(place(view.max).row)))) {}

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  std::size_t size() const { return index(0, rows_); }
  double pixels_per_unit() const { return pixels_per_unit_; }

  /// In pixels from the top left corner.
  Vec2 position_of(Vec3 point) const {
    const Place at = place(point);
    return {static_cast<float>(at.column), static_cast<float>(at.row)};
  }

  std::size_t pixel_at(Vec3 point) const { return pixel_at(place(point)); }

  template <class Visitor>
  void cover_triangle(const Triangle& triangle, const Visitor& visit) const {
    const Place a = place(triangle[0]);
    const Place b = place(triangle[1]);
    const Place c = place(triangle[2]);
    const double whole = twice_area(a, b, c);
    if (whole == 0) return;
    const auto [left, right] = centres_between(std::minmax({a.column, b.column, c.column}), columns_);
    const auto [top, bottom] = centres_between(std::minmax({a.row, b.row, c.row}), rows_);
    for (int row = top; row < bottom; ++row) {
      for (int column = left; column < right; ++column) {
        const Place centre{.column = column + 0.5, .row = row + 0.5};
        const double u = twice_area(centre, b, c) / whole;
        const double v = twice_area(a, centre, c) / whole;
        if (std::min({u, v, 1 - u - v}) < -seam) continue;
        visit(index(column, row), static_cast<float>(u * a.height + v * b.height + (1 - u - v) * c.height));
      }
    }
  }

  /// The line is two pixels wide.
  template <class Visitor>
  void cover_edge(Vec3 from, Vec3 to, const Visitor& visit) const {
    const Place a = place(from);
    const Place b = place(to);
    const bool wide = std::abs(b.column - a.column) > std::abs(b.row - a.row);
    const double start = wide ? a.column : a.row;
    const double end = wide ? b.column : b.row;
    const auto [first, last] = centres_between(std::minmax({start, end}), wide ? columns_ : rows_);
    for (int along = first; along < last; ++along) {
      const double share = (along + 0.5 - start) / (end - start);
      const double across = wide ? std::lerp(a.row, b.row, share) : std::lerp(a.column, b.column, share);
      const auto [low, high] = centres_between({across - 1, across + 1}, wide ? rows_ : columns_);
      for (int side = low; side < high; ++side) {
        visit(wide ? index(along, side) : index(side, along), static_cast<float>(std::lerp(a.height, b.height, share)));
      }
    }
  }

 private:
  // Triangles overlap by this share of their size, so that rounding opens no pixel between neighbours.
  static constexpr double seam = 1e-9;

  struct Place {
    double column = 0;
    double row = 0;
    double height = 0;
  };

  static double twice_area(Place a, Place b, Place c) {
    return (b.column - a.column) * (c.row - a.row) - (b.row - a.row) * (c.column - a.column);
  }

  static int clamped(double value, int most) { return static_cast<int>(std::clamp<double>(value, 0, most)); }

  // The first pixel whose centre lies in the span, and the one after the last.
  static std::pair<int, int> centres_between(std::pair<double, double> span, int count) {
    return {clamped(std::ceil(span.first - 0.5), count), clamped(std::ceil(span.second - 0.5), count)};
  }

  Place place(Vec3 point) const {
    return {(double{point.x} - corner_.x) * pixels_per_unit_, (double{point.z} - corner_.z) * pixels_per_unit_,
            point.y};
  }

  std::size_t pixel_at(Place at) const { return index(clamped(at.column, columns_ - 1), clamped(at.row, rows_ - 1)); }

  std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(column);
  }

  Vec3 corner_;
  double pixels_per_unit_;
  int columns_;
  int rows_;
};

}  // namespace sidle::cli
