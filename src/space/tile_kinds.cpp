#include "space/tile_kinds.hpp"

#include <variant>

#include <sidle/collider.hpp>

#include "geometry/shape_faults.hpp"
#include "space/access.hpp"
#include "space/outline_data.hpp"

namespace sidle::detail {
namespace {

constexpr unsigned flip_count = 1U << flip_bits;
constexpr std::size_t max_pieces = std::size_t{65'536} * flip_count;
constexpr double max_overhang = 1024;

const char* fault_of_kind(const TileKind& kind) {
  for (const TileShape& part : kind.shapes) {
    if (const char* fault = fault_of(shape_of(part))) return fault;
    if (const char* fault = fault_of(Pose2(part.position, part.rotation))) return fault;
    if (const char* fault = fault_of_one_way(part.one_way)) return fault;
  }
  if (!is_sane(kind.surface_velocity)) return "the surface velocity is NaN or beyond 1e12";
  if (kind.floor < 0) return "the floor is negative";
  return fault_of_one_way(kind.one_way);
}

template <class Kind>
std::vector<Convex> pieces_of(const Kind& shape) {
  if constexpr (requires { shape.points(); }) {
    const OutlineData* outline = Access::outline(shape);
    return outline != nullptr ? outline->pieces : std::vector<Convex>();
  } else {
    return {convex_of(shape)};
  }
}

template <class Mapping>
Convex mapped(Convex convex, const Mapping& map) {
  for (DVec2& corner : convex.corners) corner = map(corner);
  return convex_of(std::span(convex.corners).first(convex.size), convex.radius);
}

/// It stops once there are more than a grid may have.
std::vector<TilePiece> unflipped_pieces(const TileKind& kind, const Convex& block) {
  const auto side = [](const std::optional<Vec2>& one_way) { return one_way ? unit(precise(*one_way)) : DVec2{}; };
  if (kind.shapes.empty()) return {{block, side(kind.one_way)}};
  std::vector<TilePiece> pieces;
  for (const TileShape& part : kind.shapes) {
    const Axes2 axes = axes_of(part.rotation);
    const auto place = [&](DVec2 corner) { return precise(part.position) + axes.apply(corner); };
    for (const Convex& piece : std::visit([](const auto& shape) { return pieces_of(shape); }, part.shape)) {
      pieces.push_back({mapped(piece, place), side(part.one_way ? part.one_way : kind.one_way)});
    }
    if (pieces.size() * flip_count > max_pieces) break;
  }
  return pieces;
}

bool is_block(const TilePiece& piece, DVec2 size) {
  const Convex& shape = piece.shape;
  if (piece.one_way != DVec2{} || shape.size != 4 || shape.radius != 0) return false;
  for (std::size_t i = 0; i < shape.size; ++i) {
    const DVec2 corner = shape.corners[i];
    if ((corner.x != 0 && corner.x != size.x) || (corner.y != 0 && corner.y != size.y)) return false;
  }
  return true;
}

/// In a cell that is not square, the diagonal flip stretches the corners, so that they stay in the cell.
TilePiece flipped(const TilePiece& piece, unsigned flips, DVec2 size) {
  const auto flip = [&](DVec2 point, DVec2 cell, DVec2 mirror) {
    if ((flips & flip_diagonal_bit) != 0) point = {point.y * cell.x / cell.y, point.x * cell.y / cell.x};
    if ((flips & flip_x_bit) != 0) point.x = mirror.x - point.x;
    if ((flips & flip_y_bit) != 0) point.y = mirror.y - point.y;
    return point;
  };
  return {mapped(piece.shape, [&](DVec2 corner) { return flip(corner, size, size); }), flip(piece.one_way, {1, 1}, {})};
}

/// Returns false if the shape reaches too far.
bool widen_overhang(GridData& grid, const Convex& shape) {
  const DVec2 size = precise(grid.tile_size);
  const DVec2 out = upper(-shape.low, shape.high - size) + DVec2{shape.radius, shape.radius};
  const DVec2 cells = {out.x / size.x, out.y / size.y};
  if (max(cells.x, cells.y) > max_overhang) return false;
  grid.overhang = {max(grid.overhang.x, -floor_index(-cells.x)), max(grid.overhang.y, -floor_index(-cells.y))};
  return true;
}

void record(GridData& grid, const TileKind& kind, bool is_block) {
  KindTable& kinds = grid.kinds.edit();
  kinds.indices.emplace(kind.id, static_cast<PackedTile>(grid.summaries.size()));
  kinds.by_index.push_back(kind);
  grid.summaries.push_back(summary_of(kind, is_block));
  grid.has_triggers = grid.has_triggers || kind.trigger;
  grid.has_floors = grid.has_floors || kind.floor > 0;
  if (!kind.layer.is_set()) grid.own_layers = 0;
}

}  // namespace

KindSummary summary_of(const TileKind& kind, bool is_block) {
  const std::uint32_t layer = kind.layer.is_set() ? std::uint32_t{kind.layer} : all_layers;
  const bool is_passable = kind.trigger || kind.floor > 0;
  return {.id = kind.id,
          .layer = is_passable ? 0 : layer,
          .trigger_layer = is_passable ? layer : 0,
          .floor = kind.floor,
          .is_trigger = kind.trigger,
          .is_block = is_block,
          .inherits_layer = !kind.layer.is_set()};
}

TileKind plain_kind(const GridData& grid, std::uint32_t id) {
  return {.id = id, .layer = id <= grid.last_passable_id ? TileLayer(0) : TileLayer()};
}

void begin_kinds(GridData& grid) {
  PieceTable& table = grid.shapes.edit();
  table.pieces.assign(flip_count, {.shape = box_between({}, precise(grid.tile_size))});
  table.ranges.emplace_back();
  record(grid, {.id = 0, .layer = 0}, /*is_block=*/false);
}

const char* add_kind(GridData& grid, const TileKind& kind) {
  if (const char* fault = fault_of_kind(kind)) return fault;
  const DVec2 size = precise(grid.tile_size);
  PieceTable& table = grid.shapes.edit();
  const std::vector<TilePiece> pieces = unflipped_pieces(kind, table.pieces[0].shape);
  record(grid, kind, pieces.size() == 1 && is_block(pieces[0], size));
  if (grid.summaries.back().is_block) return nullptr;
  if (table.pieces.size() + pieces.size() * flip_count > max_pieces + flip_count) {
    return "the grid's tile shapes make more than 65536 convex pieces";
  }
  table.ranges.resize(grid.summaries.size());
  table.ranges.back() = {static_cast<std::uint32_t>(table.pieces.size()), static_cast<std::uint32_t>(pieces.size())};
  for (unsigned flips = 0; flips < flip_count; ++flips) {
    for (const TilePiece& piece : pieces) {
      table.pieces.push_back(flipped(piece, flips, size));
      if (!widen_overhang(grid, table.pieces.back().shape)) return "a shape reaches over 1024 cells out of its own";
    }
  }
  return nullptr;
}

void add_plain_kind(GridData& grid, std::uint32_t id) { record(grid, plain_kind(grid, id), /*is_block=*/true); }

void drop_last_kind(GridData& grid) {
  KindTable& kinds = grid.kinds.edit();
  kinds.indices.erase(grid.summaries.back().id);
  kinds.by_index.pop_back();
  grid.summaries.pop_back();
}

}  // namespace sidle::detail
