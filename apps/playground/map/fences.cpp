#include "map/fences.hpp"

#include <algorithm>
#include <utility>

#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr float thinnest_fence = 0.25f;  // In pixels. A thinner gap between two rooms comes from rounding.

void add_remainder(std::vector<Bounds2>& rest, Bounds2 piece, const Bounds2& hole) {
  if (!overlap(piece, hole)) return rest.push_back(piece);
  for (int axis = 0; axis < 2; ++axis) {
    Bounds2 before = piece;
    Bounds2 after = piece;
    before.max[axis] = piece.min[axis] = std::max(piece.min[axis], hole.min[axis]);
    after.min[axis] = piece.max[axis] = std::min(piece.max[axis], hole.max[axis]);
    for (const Bounds2& part : {before, after}) {
      if (std::min(size_of(part).x, size_of(part).y) >= thinnest_fence) rest.push_back(part);
    }
  }
}

}  // namespace

std::vector<ColliderDef2> fences_around(std::span<const Map* const> maps, float thickness, bool is_side_view) {
  if (maps.empty()) return {};
  Bounds2 all = no_bounds<2>();
  for (const Map* map : maps) include(all, grown(map->bounds, thickness));
  std::vector<Bounds2> pieces = {all};
  for (const Map* map : maps) {
    Bounds2 hole = map->bounds;
    if (is_side_view && has_solids(*map)) hole.max.y = all.max.y;
    for (const Bounds2& piece : std::exchange(pieces, {})) add_remainder(pieces, piece, hole);
  }
  std::vector<ColliderDef2> fences;
  fences.reserve(pieces.size());
  for (const Bounds2& piece : pieces) fences.push_back({.shape = Box2{size_of(piece)}, .position = centre_of(piece)});
  return fences;
}

bool has_solids(const Map& map) {
  return std::any_of(map.layers.begin(), map.layers.end(), [](const MapLayer& layer) { return layer.solid_count > 0; });
}

}  // namespace sidle::playground
