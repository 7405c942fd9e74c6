#include "solid_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "failure.hpp"
#include "number_text.hpp"
#include "outline/outline.hpp"

namespace sidle::cli {
namespace {

using apps::Outline;
using apps::Point;

// A shape must reach further into a cell than this share of it, since hand-drawn ones slip past their own.
constexpr double least_overlap = 0.01;
constexpr int chords_to_count = 64;  // for each half circle
constexpr std::uint64_t max_steps = 1'000'000'000;

// The cells from `first` up to `end`, on one axis.
struct Span {
  std::size_t first = 0;
  std::size_t end = 0;
};

Span span_within(double first, double end, std::int32_t count) {
  const auto index = [&](double at) { return static_cast<std::size_t>(std::clamp<double>(at, 0, count)); };
  return {index(first), index(std::max(first, end))};
}

Span overlapped(double a, double b, std::int32_t count) {
  return span_within(std::floor(std::min(a, b) + least_overlap), std::ceil(std::max(a, b) - least_overlap), count);
}

Span centred_between(double a, double b, std::int32_t count) {
  return span_within(std::ceil(std::min(a, b) - 0.5), std::ceil(std::max(a, b) - 0.5), count);
}

class Raster {
 public:
  Raster(const Map& map, Vec2 origin)
      : width_(map.width),
        height_(map.height),
        cell_size_(map.tile_size),
        origin_(origin),
        is_isometric_(map.isometric.has_value()) {}

  void mark(const ColliderDef2& collider) {
    mark_outline(
        apps::outline_of(collider.shape, {collider.position, collider.rotation}, collider.scale, chords_to_count));
  }

  // A grid has tiles only where its layer has one, or draws one.
  void mark(const MapLayer& layer, const TileGrid& grid, Vec2 position) {
    layer.tiles.for_each([&](Cell cell, Tile /*tile*/) {
      mark_cell(grid, {cell.x - layer.first_cell.x, cell.y - layer.first_cell.y}, position);
    });
    for (const DrawnTile& drawn : layer.drawn_tiles)
      mark_cell(grid, grid.cell_at(drawn.position + layer.tile_size / 2), position);
  }

  std::map<std::size_t, std::vector<bool>> rows() && { return std::move(rows_); }

 private:
  Point in_cells(Point p) const { return {(p.x - origin_.x) / cell_size_.x, (p.y - origin_.y) / cell_size_.y}; }

  void take_steps(std::size_t steps) {
    steps_ += steps;
    if (steps_ > max_steps)
      throw Failure("counting the solid cells takes more steps than the limit of " + number_text(max_steps));
  }

  void mark_row(std::size_t row, Span columns) {
    constexpr std::size_t cells_in_a_step = 256;
    take_steps(1 + (columns.end - columns.first) / cells_in_a_step);
    if (columns.first == columns.end) return;
    const auto width = static_cast<std::size_t>(width_);
    const auto [cells, is_new] = rows_.try_emplace(row, width);
    if (is_new && rows_.size() > max_grid_cells / width) {
      throw Failure("the rows with solid cells have more cells than the limit of " + number_text(max_grid_cells));
    }
    std::fill_n(cells->second.begin() + static_cast<std::ptrdiff_t>(columns.first), columns.end - columns.first, true);
  }

  void mark_cell(const TileGrid& grid, Cell cell, Vec2 position) {
    const Vec2 size = grid.tile_size();
    const Tile tile = grid.tile(cell);
    const Point corner = {position.x + cell.x * double{size.x}, position.y + cell.y * double{size.y}};
    if (tile.id != 0) mark_tile(tile, grid.kind(tile.id), corner, size);
  }

  void mark_tile(Tile tile, const TileKind* kind, Point corner, Vec2 size) {
    if (is_isometric_ || kind == nullptr || kind->shapes.empty()) {
      const Point low = in_cells(corner);
      const Point high = in_cells({corner.x + size.x, corner.y + size.y});
      const Span rows = overlapped(low.y, high.y, height_);
      for (std::size_t row = rows.first; row < rows.end; ++row) mark_row(row, overlapped(low.x, high.x, width_));
      return;
    }
    for (const Outline& unflipped : outlines_of(*kind)) {
      Outline outline = apps::flipped(unflipped, tile, size);
      for (Point& point : outline.points) point = {corner.x + point.x, corner.y + point.y};
      mark_outline(std::move(outline));
    }
  }

  const std::vector<Outline>& outlines_of(const TileKind& kind) {
    std::vector<Outline>& outlines = outlines_[&kind];
    for (std::size_t i = outlines.size(); i < kind.shapes.size(); ++i) {
      outlines.push_back(apps::outline_of(kind.shapes[i], chords_to_count));
    }
    return outlines;
  }

  // A cell overlaps a shape if an edge enters it, or if its centre is inside.
  void mark_outline(Outline outline) {
    std::vector<Point>& points = outline.points;
    take_steps(points.size());
    for (Point& point : points) point = in_cells(point);
    if (outline.is_closed && !points.empty()) points.push_back(points.front());
    for (std::size_t i = 1; i < points.size(); ++i) mark_edge(points[i - 1], points[i]);
    if (outline.is_closed) mark_inside(points);
  }

  static double x_at(double y, Point a, Point b) {
    return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0., 1.);
  }

  void mark_edge(Point a, Point b) {
    const Span rows = overlapped(a.y, b.y, height_);
    for (std::size_t row = rows.first; row < rows.end; ++row) {
      const auto top = static_cast<double>(row);
      const bool level = a.y == b.y;
      mark_row(row, overlapped(level ? a.x : x_at(top + least_overlap, a, b),
                               level ? b.x : x_at(top + 1 - least_overlap, a, b), width_));
    }
  }

  void mark_inside(const std::vector<Point>& ring) {
    constexpr std::size_t steps_to_sort_one = 16;
    crossings_.clear();
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Span rows = centred_between(ring[i - 1].y, ring[i].y, height_);
      take_steps((rows.end - rows.first) * steps_to_sort_one);
      for (std::size_t row = rows.first; row < rows.end; ++row) {
        crossings_.emplace_back(row, x_at(static_cast<double>(row) + 0.5, ring[i - 1], ring[i]));
      }
    }
    std::sort(crossings_.begin(), crossings_.end());
    for (std::size_t i = 1; i < crossings_.size(); i += 2) {
      mark_row(crossings_[i].first, centred_between(crossings_[i - 1].second, crossings_[i].second, width_));
    }
  }

  std::int32_t width_;
  std::int32_t height_;
  Vec2 cell_size_;
  Vec2 origin_;
  bool is_isometric_;
  std::map<std::size_t, std::vector<bool>> rows_;
  std::map<const TileKind*, std::vector<Outline>> outlines_;
  std::vector<std::pair<std::size_t, double>> crossings_;  // a row, and where an edge crosses its middle
  std::uint64_t steps_ = 0;
};

}  // namespace

SolidCells find_solid_cells(const Map& map) {
  const auto lowest = std::find_if(map.layers.begin(), map.layers.end(), [](const MapLayer& it) { return it.grid; });
  Raster raster(map, map.bounds.min + (lowest == map.layers.end() ? Vec2{} : lowest->offset));
  for (const ColliderDef2& collider : map.colliders) {
    if (collider.shape.get_if<TileGrid>() == nullptr) raster.mark(collider);
  }
  for (const MapLayer& layer : map.layers) {
    if (!layer.grid) continue;
    const ColliderDef2& collider = map.colliders[*layer.grid];
    raster.mark(layer, *collider.shape.get_if<TileGrid>(), collider.position);
  }
  SolidCells cells = {.rows = std::move(raster).rows()};
  for (const auto& [y, row] : cells.rows)
    cells.count += static_cast<std::size_t>(std::count(row.begin(), row.end(), true));
  return cells;
}

}  // namespace sidle::cli
