#include "movement/cast/drawn_map.hpp"

#include <stdexcept>
#include <string_view>

namespace sidle::tiled {
namespace {

constexpr std::string_view full_tiles = "#~=";
constexpr std::string_view shaped_tiles = "_/\\rab7F";

TileKind kind_of(char letter, Vec2 size) {
  TileKind kind{.id = static_cast<std::uint32_t>(letter), .layer = letter == '~' ? water_layer : 1};
  if (is_one_way(letter)) kind.one_way = upwards;
  if (letter == '_') {
    kind.shapes.push_back({.shape = Box2{{size.x, size.y / 2}}, .position = {size.x / 2, size.y * 3 / 4}});
  } else if (shaped_tiles.find(letter) != std::string_view::npos) {
    std::vector<Vec2> points = tile_outline(letter);
    for (Vec2& point : points) point = {point.x * size.x, point.y * size.y};
    kind.shapes.push_back({.shape = *Polygon2::create(points)});
  }
  return kind;
}

}  // namespace

std::vector<Vec2> tile_outline(char letter) {
  if (full_tiles.find(letter) != std::string_view::npos) return {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  switch (letter) {
    case '_': return {{0, 0.5f}, {1, 0.5f}, {1, 1}, {0, 1}};
    case '/':
    case 'r': return {{1, 0}, {1, 1}, {0, 1}};
    case '\\': return {{0, 0}, {1, 1}, {0, 1}};
    case 'a': return {{1, 0.5f}, {1, 1}, {0, 1}};
    case 'b': return {{0, 0.5f}, {1, 0}, {1, 1}, {0, 1}};
    case '7': return {{0, 0}, {1, 0}, {1, 1}};
    case 'F': return {{0, 0}, {1, 0}, {0, 1}};
    default: return {};
  }
}

bool is_one_way(char letter) { return letter == '=' || letter == 'r'; }

TileGrid drawn_grid(const Rows& rows, const GridOptions& options) {
  std::vector<std::uint32_t> cells;
  for (const std::string& row : rows) {
    for (const char letter : row) cells.push_back(letter == '.' ? 0 : static_cast<std::uint32_t>(letter));
  }
  TileGridDef def{.width = static_cast<std::int32_t>(rows.at(0).size()),
                  .height = static_cast<std::int32_t>(rows.size()),
                  .tile_size = options.tile_size,
                  .cells = cells,
                  .solid_outside = options.solid_outside};
  for (const std::string_view letters : {full_tiles, shaped_tiles}) {
    for (const char letter : letters) def.kinds.push_back(kind_of(letter, options.tile_size));
  }
  Result<TileGrid> grid = TileGrid::create(def);
  if (!grid) throw std::invalid_argument(grid.error().message);
  return *std::move(grid);
}

}  // namespace sidle::tiled
