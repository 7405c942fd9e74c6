#include "picture/plan_tiles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "number_text.hpp"
#include "outline/outline.hpp"
#include "picture/page.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

constexpr float least_cell_pixels = 3;  // smaller cells show no shape, so they become an image
constexpr int greys = 16;
constexpr std::int32_t overhang = 8;  // cells out of view whose shapes may reach into it

bool fills_cell(const std::vector<TileShape>& shapes, Vec2 size) {
  if (shapes.size() != 1) return shapes.empty();
  const TileShape& only = shapes.front();
  const auto* box = std::get_if<Box2>(&only.shape);
  return box != nullptr && box->size == size && only.position == size / 2 && only.rotation.sin == 0 && !only.one_way;
}

// The part of a grid that is in view.
struct Window {
  const TileGrid& grid;
  Cell first = {};
  Cell end = {};        // one past the last on each axis
  Vec2 origin = {};     // the pixel of the first cell's min corner
  Vec2 cell_size = {};  // in pixels
  float pixels_per_unit = 1;
  bool trigger = false;
  std::optional<Vec2> one_way = {};

  Vec2 corner(Cell cell) const {
    return origin +
           Vec2{static_cast<float>(cell.x - first.x) * cell_size.x, static_cast<float>(cell.y - first.y) * cell_size.y};
  }

  bool is_solid(Tile tile) const {
    const TileKind* kind = tile.id != 0 ? grid.kind(tile.id) : nullptr;
    return tile.id != 0 && (kind == nullptr || kind->layer != 0);
  }

  bool is_block(Tile tile) const {
    if (!is_solid(tile) || one_way) return false;
    const TileKind* kind = grid.kind(tile.id);
    return kind == nullptr || (!kind->one_way && fills_cell(kind->shapes, grid.tile_size()));
  }

  Colour colour() const { return trigger ? trigger_colour : solid_colour; }
};

Window window_of(const ColliderDef2& collider, const View& view) {
  const TileGrid& grid = *collider.shape.get_if<TileGrid>();
  const auto cell_near = [&](Vec2 point, std::int64_t shift) {
    const Cell cell = grid.cell_at(point - collider.position);
    return Cell{static_cast<std::int32_t>(std::clamp<std::int64_t>(cell.x + shift, 0, grid.width())),
                static_cast<std::int32_t>(std::clamp<std::int64_t>(cell.y + shift, 0, grid.height()))};
  };
  const Cell first = cell_near(view.bounds.min, -overhang);
  return {.grid = grid,
          .first = first,
          .end = cell_near(view.bounds.max, overhang + 1),
          .origin = view.pixel_of(collider.position + grid.centre_of(first) - grid.tile_size() / 2),
          .cell_size = grid.tile_size() * view.pixels_per_unit,
          .pixels_per_unit = view.pixels_per_unit,
          .trigger = collider.trigger,
          .one_way = collider.one_way};
}

std::string rectangle(Vec2 least, Vec2 most) {
  const auto text = [](float pixels) { return number_text(pixels, std::chars_format::fixed, 1); };
  return 'M' + points_text(std::array{least}) + 'H' + text(most.x) + 'V' + text(most.y) + 'H' + text(least.x) + 'Z';
}

using Stretch = std::pair<std::int32_t, std::int32_t>;  // a first column, and one past the last

std::set<Stretch> stretches_of_blocks(const Window& window, std::int32_t y) {
  std::set<Stretch> stretches;
  for (std::int32_t x = window.first.x; x < window.end.x; ++x) {
    const std::int32_t start = x;
    while (x < window.end.x && window.is_block(window.grid.tile({x, y}))) ++x;
    if (x > start) stretches.emplace(start, x);
  }
  return stretches;
}

// A stretch that the next rows repeat is one rectangle. All share a path, so that no seam shows.
std::string draw_blocks(const Window& window) {
  std::string outline;
  std::map<Stretch, std::int32_t> tops;
  for (std::int32_t y = window.first.y; y <= window.end.y; ++y) {
    const std::set<Stretch> row = y < window.end.y ? stretches_of_blocks(window, y) : std::set<Stretch>{};
    for (const auto& [stretch, top] : std::exchange(tops, {})) {
      if (row.contains(stretch)) {
        tops.emplace(stretch, top);
      } else {
        outline += rectangle(window.corner({stretch.first, top}), window.corner({stretch.second, y}));
      }
    }
    for (const Stretch& stretch : row) tops.emplace(stretch, y);
  }
  return element("path", {{"d", outline}, {"fill", window.colour()}});
}

// In pixels from the cell's min corner.
std::string draw_tile(const Window& window, Tile tile) {
  const Vec2 size = window.grid.tile_size();
  TileKind kind = window.grid.kind(tile.id) != nullptr ? *window.grid.kind(tile.id) : TileKind{};
  if (kind.shapes.empty()) kind.shapes.push_back({.shape = Box2{size}, .position = size / 2});
  std::string figures;
  for (const TileShape& part : kind.shapes) {
    const apps::Outline outline = apps::flipped(apps::outline_of(part), tile, size);
    Figure figure{.points = apps::rounded_points(outline), .closed = outline.is_closed, .trigger = window.trigger};
    for (Vec2& point : figure.points) point *= window.pixels_per_unit;
    const std::optional<Vec2> one_way = part.one_way ? part.one_way : kind.one_way;
    figure.one_way = one_way ? apps::flipped(*one_way, tile) : window.one_way;
    figures += draw_figure(figure);
  }
  return figures;
}

// Each tile is drawn once, and used wherever it lies.
std::string draw_shaped_tiles(const Window& window, const std::string& name) {
  std::set<std::string> ids;
  std::string definitions;
  std::string uses;
  for (Cell cell = window.first; cell.y < window.end.y; ++cell.y) {
    for (cell.x = window.first.x; cell.x < window.end.x; ++cell.x) {
      const Tile tile = window.grid.tile(cell);
      if (!window.is_solid(tile) || window.is_block(tile)) continue;
      const std::string id = name + '-' + number_text(tile.id) + (tile.flip_x ? "x" : "") + (tile.flip_y ? "y" : "") +
                             (tile.flip_diagonal ? "d" : "");
      if (ids.insert(id).second) definitions += element("g", {{"id", id}}, draw_tile(window, tile));
      uses += element("use", {{"xlink:href", '#' + id}, {"x", window.corner(cell).x}, {"y", window.corner(cell).y}});
    }
  }
  return element("defs", {}, definitions) + uses;
}

std::vector<Colour> shades_of(Colour colour) {
  std::vector<Colour> palette(greys + 1);
  for (std::size_t grey = 0; grey < palette.size(); ++grey) {
    for (std::size_t i = 0; i < colour.size(); ++i) {
      palette[grey][i] = static_cast<std::uint8_t>((colour[i] * grey + paper_colour[i] * (greys - grey)) / greys);
    }
  }
  return palette;
}

// Rounded up, so that a lone cell shows.
std::uint8_t grey_of(const Window& window, Cell first, Cell end) {
  std::int64_t solid = 0;
  for (Cell cell = first; cell.y < end.y; ++cell.y) {
    for (cell.x = first.x; cell.x < end.x; ++cell.x) solid += window.is_solid(window.grid.tile(cell)) ? 1 : 0;
  }
  const std::int64_t cells = std::int64_t{end.x - first.x} * (end.y - first.y);
  return static_cast<std::uint8_t>((solid * greys + cells - 1) / cells);
}

// Each pixel is as dark as its cells are solid.
std::string draw_density(const Window& window) {
  const Vec2 size = window.corner(window.end) - window.origin;
  const Cell cells{window.end.x - window.first.x, window.end.y - window.first.y};
  Image image{.columns = std::min(cells.x, static_cast<int>(size.x) + 1),
              .rows = std::min(cells.y, static_cast<int>(size.y) + 1),
              .palette = shades_of(window.colour())};
  const auto cell_of = [&](std::int64_t column, std::int64_t row) {
    return Cell{window.first.x + static_cast<std::int32_t>(column * cells.x / image.columns),
                window.first.y + static_cast<std::int32_t>(row * cells.y / image.rows)};
  };
  for (int row = 0; row < image.rows; ++row) {
    for (int column = 0; column < image.columns; ++column) {
      image.pixels.push_back(grey_of(window, cell_of(column, row), cell_of(column + 1, row + 1)));
    }
  }
  return element("image", {{"x", window.origin.x},
                           {"y", window.origin.y},
                           {"width", size.x},
                           {"height", size.y},
                           {"preserveAspectRatio", "none"},
                           {"style", "mix-blend-mode:darken"},
                           {"xlink:href", data_address(image)}});
}

std::string draw_outside(const Window& window, const View& view) {
  const Cell end{window.grid.width(), window.grid.height()};
  const auto in_view = [&](Vec2 pixel) {
    return Vec2{std::clamp(pixel.x, 0.f, view.size().x), std::clamp(pixel.y, 0.f, view.size().y)};
  };
  const std::string frame =
      rectangle({}, view.size()) + rectangle(in_view(window.corner({})), in_view(window.corner(end)));
  return element("path", {{"d", frame}, {"fill-rule", "evenodd"}, {"fill", window.colour()}, {"opacity", 0.5}});
}

}  // namespace

std::string draw_tiles(const ColliderDef2& collider, const View& view, const std::string& name) {
  const Window window = window_of(collider, view);
  std::string outside = window.grid.solid_outside() ? draw_outside(window, view) : "";
  if (window.first.x == window.end.x || window.first.y == window.end.y) return outside;
  if (std::min(window.cell_size.x, window.cell_size.y) < least_cell_pixels) return outside + draw_density(window);
  return outside + draw_blocks(window) + draw_shaped_tiles(window, name);
}

}  // namespace sidle::cli
