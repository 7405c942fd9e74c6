#include <sidle/walk_map.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "levels/map/art/art.hpp"
#include "levels/map/walk/walk_marks.hpp"
#include "levels/map/walk/walk_solids.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle {
namespace levels {
namespace {

std::span<const MapObject> objects_in(const Map& map, const MapLayer& layer) {
  if (!layer.art || layer.art->first_object + layer.art->object_count > map.objects.size()) return {};
  return std::span(map.objects).subspan(layer.art->first_object, layer.art->object_count);
}

std::string place_of_tile(std::uint32_t id, Cell cell) {
  return "tile " + std::to_string(id) + " in cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

std::string place_of_object(const MapObject& object) {
  return "object " + (object.name.empty() ? object.id : in_quotes(object.name) + " with the id " + object.id);
}

WalkMarks marks_of_tile(std::uint32_t id, Cell cell, const MapLayer& layer, int floor, const FloorPlan& plan) {
  const TileInfo& info = tile_info(layer, id);
  return within(place_of_tile(id, cell),
                [&] { return walk_marks_of(info.properties, info.name, info.type, layer, floor, plan); });
}

WalkMarks marks_of_object(const MapObject& object, const MapLayer& layer, int floor, const FloorPlan& plan) {
  return within(place_of_object(object),
                [&] { return walk_marks_of(object.properties, object.name, object.type, layer, floor, plan); });
}

// A kind of tile is told once, at its first cell.
void add_walk_warnings(const Map& map, const FloorPlan& plan, std::size_t index, std::vector<std::string>& warnings) {
  const MapLayer& layer = map.layers[index];
  const std::string name = "layer " + in_quotes(layer.name);
  const auto tell = [&](const std::string& place, const WalkMarks& marks) {
    if (!marks.warning.empty()) warnings.push_back(printable(name + ": " + place + ": " + marks.warning));
  };
  within(name, [&] {
    std::set<std::uint32_t> seen;
    layer.tiles.for_each([&](Cell cell, Tile tile) {
      if (!seen.insert(tile.id).second) return;
      tell(place_of_tile(tile.id, cell), marks_of_tile(tile.id, cell, layer, plan.floor_of(index), plan));
    });
    for (const MapObject& object : objects_in(map, layer)) {
      tell(place_of_object(object), marks_of_object(object, layer, plan.floor_of(index), plan));
    }
  });
}

// A grid of no layer stands for the solid outside, where no walker goes anyway.
bool ends_with_outside(const Map& map) {
  const auto owns_it = [&](const MapLayer& layer) { return layer.grid == map.colliders.size() - 1; };
  return !map.colliders.empty() && map.colliders.back().shape.get_if<TileGrid>() != nullptr &&
         std::none_of(map.layers.begin(), map.layers.end(), owns_it);
}

// The ground comes first, then the marks, and last the solids; each adds to what the cell has.
class WalkGridBuilder {
 public:
  WalkGridBuilder(const Map& map, const FloorPlan& plan, WalkGrid grid)
      : map_(map), plan_(plan), grid_(std::move(grid)), solids_(static_cast<std::size_t>(plan.count())) {}

  WalkGrid build() && {
    if (plan_.has_char_layers()) {
      for_cells({}, {grid_.width(), grid_.height()},
                [&](Cell cell) { put_tile(grid_, cell, {.solid = all_layers}, 0); });
    }
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
      if (plan_.bears(i)) add_ground(map_.layers[i], plan_.floor_of(i));
    }
    // A layer's colliders are its grid, its loose tiles and its objects, so they are told apart from the last back.
    std::size_t end = map_.colliders.size() - (ends_with_outside(map_) ? 1 : 0);
    for (std::size_t i = map_.layers.size(); i-- > 0;) {
      const MapLayer& layer = map_.layers[i];
      within("layer " + in_quotes(layer.name), [&] {
        end -= std::min(end, add_objects(layer, plan_.floor_of(i)));
        const std::size_t first = std::min(end, layer.grid.value_or(end));
        add_tiles(layer, plan_.floor_of(i), std::span(map_.colliders).subspan(first, end - first));
        end = first;
      });
    }
    for (int floor = 0; floor < plan_.count(); ++floor) add_solids(grid_, floor, solids_of(floor));
    return std::move(grid_);
  }

 private:
  std::vector<ColliderDef2>& solids_of(int floor) { return solids_[static_cast<std::size_t>(floor)]; }

  template <class Visit>
  void for_cells(Cell first, Cell last, const Visit& visit) const {
    for (int y = std::max(first.y, 0); y <= std::min(last.y, grid_.height() - 1); ++y) {
      for (int x = std::max(first.x, 0); x <= std::min(last.x, grid_.width() - 1); ++x) visit(Cell{x, y});
    }
  }

  // Those whose centres a rectangle covers, and at least that of its own centre.
  template <class Visit>
  void for_cells_under(Vec2 centre, Vec2 size, const Visit& visit) const {
    const Vec2 spare = size - grid_.tile_size();
    const Vec2 reach = Vec2{std::max(spare.x, 0.f), std::max(spare.y, 0.f)} / 2;
    for_cells(grid_.cell_at(centre - reach), grid_.cell_at(centre + reach), visit);
  }

  template <class Visit>
  void for_cells_under(const MapLayer& layer, Cell cell, const Visit& visit) const {
    const Vec2 middle = {(static_cast<float>(cell.x) + 0.5f) * layer.tile_size.x,
                         (static_cast<float>(cell.y) + 0.5f) * layer.tile_size.y};
    for_cells_under(layer.offset + middle, layer.tile_size, visit);
  }

  void add_ground(const MapLayer& layer, int floor) {
    layer.tiles.for_each([&](Cell cell, Tile /*tile*/) {
      for_cells_under(layer, cell, [&](Cell under) { put_tile(grid_, under, {}, floor); });
    });
  }

  // Stairs are ground on both their floors, and a ledge on its own.
  void mark(Cell cell, int floor, const WalkTile& marks) {
    WalkTile tile = grid_.tile(cell, floor);
    tile.closed |= marks.closed;
    if (marks.ledge != Heading{}) tile.ledge = marks.ledge;
    if (marks.stairs) tile.stairs = marks.stairs;
    if (marks.stairs || marks.ledge != Heading{}) tile.solid = 0;
    put_tile(grid_, cell, tile, floor);
    if (!marks.stairs) return;
    WalkTile landing = grid_.tile(cell, *marks.stairs);
    landing.solid = 0;
    put_tile(grid_, cell, landing, *marks.stairs);
  }

  void add_tiles(const MapLayer& layer, int floor, std::span<const ColliderDef2> colliders) {
    const TileGrid* solid = colliders.empty() ? nullptr : colliders.front().shape.get_if<TileGrid>();
    TileGrid unmarked = solid != nullptr ? *solid : TileGrid();
    std::map<std::uint32_t, WalkMarks> known;
    layer.tiles.for_each([&](Cell cell, Tile tile) {
      const auto [entry, is_new] = known.try_emplace(tile.id);
      WalkMarks& marks = entry->second;
      if (is_new) marks = marks_of_tile(tile.id, cell, layer, floor, plan_);
      if (marks.tile == WalkTile{}) return;
      for_cells_under(layer, cell, [&](Cell under) { mark(under, floor, flipped(marks.tile, tile)); });
      if (marks.replace_shapes()) unmarked.set_tile({cell.x - layer.first_cell.x, cell.y - layer.first_cell.y}, {});
    });
    std::vector<ColliderDef2>& solids = solids_of(floor);
    solids.insert(solids.end(), colliders.begin(), colliders.end());
    if (solid != nullptr) solids[solids.size() - colliders.size()].shape = unmarked;
  }

  // Returns how many of the map's colliders are theirs.
  std::size_t add_objects(const MapLayer& layer, int floor) {
    std::size_t count = 0;
    for (const MapObject& object : objects_in(map_, layer)) {
      const WalkMarks marks = marks_of_object(object, layer, floor, plan_);
      if (marks.tile != WalkTile{}) {
        for_cells_under(object.centre, object.size, [&](Cell under) { mark(under, floor, marks.tile); });
      }
      if (!object.solid) continue;
      count += object.shapes.size();
      if (marks.replace_shapes()) continue;
      solids_of(floor).insert(solids_of(floor).end(), object.shapes.begin(), object.shapes.end());
    }
    return count;
  }

  const Map& map_;
  const FloorPlan& plan_;
  WalkGrid grid_;
  std::vector<std::vector<ColliderDef2>> solids_;
};

}  // namespace
}  // namespace levels

Result<WalkGrid> walk_grid_of(const Map& map) {
  try {
    const levels::FloorPlan plan(map);
    if (std::int64_t{map.width} * map.height > std::int64_t{max_map_cells} / plan.count()) {
      return Error{"the map's floors have more than " + std::to_string(max_map_cells) + " cells to walk on"};
    }
    Result<WalkGrid> grid = WalkGrid::create({.width = map.width,
                                              .height = map.height,
                                              .floors = plan.count(),
                                              .tile_size = map.tile_size,
                                              .position = map.bounds.min});
    if (!grid) return grid;
    return levels::WalkGridBuilder(map, plan, *std::move(grid)).build();
  } catch (const levels::Refusal& refusal) {
    return Error{levels::printable(refusal.what())};
  }
}

std::vector<std::string> walk_warnings_of(const Map& map) {
  std::vector<std::string> warnings;
  try {
    const levels::FloorPlan plan(map);
    for (std::size_t i = 0; i < map.layers.size(); ++i) levels::add_walk_warnings(map, plan, i, warnings);
  } catch (const levels::Refusal& refusal) {
    warnings.push_back(levels::printable(refusal.what()));
  }
  return warnings;
}

}  // namespace sidle
