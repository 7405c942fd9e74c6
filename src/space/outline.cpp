#include <optional>
#include <string>
#include <utility>

#include <sidle/outline.hpp>

#include "geometry/float_mode.hpp"
#include "geometry/trapezoids.hpp"
#include "space/outline_data.hpp"

namespace sidle {
namespace {

using detail::Convex;
using detail::OutlineData;

std::optional<Error> fault_of(const std::string& name, std::span<const Vec2> points, std::size_t fewest) {
  if (points.size() < fewest || points.size() > max_outline_points) {
    return Error{"a " + name + " takes " + std::to_string(fewest) + " to " + std::to_string(max_outline_points) +
                 " points, not " + std::to_string(points.size())};
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!detail::is_sane(points[i])) {
      return Error{"point " + std::to_string(i) + " of the " + name + " is NaN or beyond 1e12"};
    }
  }
  return std::nullopt;
}

std::shared_ptr<const OutlineData> outline_of(std::span<const Vec2> points, std::vector<Convex> pieces) {
  auto data = std::make_shared<OutlineData>();
  data->points.assign(points.begin(), points.end());
  data->pieces = std::move(pieces);
  for (std::uint32_t i = 0; i < data->pieces.size(); ++i) {
    const Convex& piece = data->pieces[i];
    const Bounds2 bounds = detail::bounds_around((piece.low + piece.high) * 0.5, (piece.high - piece.low) * 0.5);
    data->bounds = detail::merged(data->bounds, bounds);
    data->tree.insert(bounds, i);
  }
  return data;
}

std::vector<Convex> segments_of(std::span<const Vec2> points) {
  std::vector<Convex> segments;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i - 1] == points[i]) continue;
    segments.push_back(detail::convex_of(std::array{detail::precise(points[i - 1]), detail::precise(points[i])}));
  }
  return segments;
}

}  // namespace

Result<Polygon2> Polygon2::create(std::span<const Vec2> points) {
  const detail::StandardFloatMode mode;
  if (auto fault = fault_of("polygon", points, 3)) return *fault;
  Result<std::vector<Convex>> pieces = detail::split_polygon(points);
  if (!pieces) return pieces.error();
  Polygon2 polygon;
  polygon.data_ = outline_of(points, *std::move(pieces));
  return polygon;
}

std::span<const Vec2> Polygon2::points() const { return data_ ? data_->points : std::span<const Vec2>(); }

Result<Polyline2> Polyline2::create(std::span<const Vec2> points) {
  const detail::StandardFloatMode mode;
  if (auto fault = fault_of("polyline", points, 2)) return *fault;
  std::vector<Convex> segments = segments_of(points);
  if (segments.empty()) return Error{"the polyline has no length"};
  Polyline2 polyline;
  polyline.data_ = outline_of(points, std::move(segments));
  return polyline;
}

std::span<const Vec2> Polyline2::points() const { return data_ ? data_->points : std::span<const Vec2>(); }

}  // namespace sidle
