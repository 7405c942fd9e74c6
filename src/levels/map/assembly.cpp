#include "levels/map/assembly.hpp"

#include <algorithm>

#include <sidle/motor.hpp>

#include "levels/map/conventions.hpp"
#include "levels/map/ladder_caps.hpp"
#include "levels/map/layer_grid.hpp"
#include "levels/map/names.hpp"
#include "levels/map/shaper.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

std::string layer_list(const std::vector<DraftLayer>& layers) {
  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const DraftLayer& draft : layers) names.push_back(draft.layer.name);
  return listed(names);
}

void check_names(const std::vector<std::string>& names, Draft& draft, AbsentLayer absent) {
  const std::vector<DraftLayer>& layers = draft.layers;
  for (const std::string& name : names) {
    if (std::any_of(layers.begin(), layers.end(), [&](const DraftLayer& layer) { return is_among(layer, {name}); })) {
      continue;
    }
    const std::string cause = "there is no layer " + in_quotes(name) + "; the layers are " + layer_list(layers);
    if (absent == AbsentLayer::refusal) throw Refusal(cause);
    draft.map.warnings.push_back(printable(cause));
  }
}

Bounds2 bounds_of(const MapLayer& layer) {
  const Vec2 corner = layer.offset + corner_of(layer.first_cell, layer.tile_size);
  return {corner, corner + corner_of({layer.width, layer.height}, layer.tile_size)};
}

// The frame's origin is the object's position.
std::vector<Vec2> vertices_of(const Figure& figure, const Affine& frame) {
  std::vector<Vec2> vertices = figure.points;
  for (Vec2& vertex : vertices) vertex = frame.direction(figure.frame.point(vertex));
  return vertices;
}

// The tiles that no layer uses have limits of their own, so that they never cost a map its loading.
Budgets spare_budgets() {
  Budgets spare;
  spare.memory = map_budget("bytes in its unused tiles", std::uint64_t{32} << 20U);
  spare.polygon_steps = map_budget("steps in cutting up its unused tiles", 10'000'000);
  return spare;
}

constexpr std::string_view how_to_choose = "choose it with --solid-layer or MapOptions::solid_layers";

class Assembly {
 public:
  Assembly(Map map, bool solid_outside, const MapOptions& options, Budgets& budgets)
      : map_(std::move(map)),
        options_(options),
        budgets_(budgets),
        shaper_(budgets),
        caps_(budgets),
        needs_outside_(solid_outside) {}

  void add(DraftLayer& draft) {
    const Judge judge(draft, options_, budgets_.reading);
    const Role role = judge.role();
    if (draft.catalogue->for_solid_layer && !judge.layer_reason().empty())
      draft.catalogue = draft.catalogue->for_solid_layer;
    if (!judge.warning().empty()) warn("layer " + in_quotes(draft.layer.name) + ": " + judge.warning());
    const std::size_t hollow_before = shaper_.hollow_polygons();
    LayerGrid tiles(draft, judge, shaper_, budgets_);
    layer_warnings_ = tiles.warnings();
    Tally tally = add_tiles(draft, judge, tiles);
    if (!budgets_.reading.is_former()) add_zone_tiles(draft.layer, tiles);
    note_sources(0);
    for (DraftObject& object : draft.objects) {
      within("object " + object.object.id, [&] { add_object(object, judge.object(object), tally); });
      note_sources(map_.objects.size());
    }
    for (const std::string_view warning : layer_warnings_) {
      warn("layer " + in_quotes(draft.layer.name) + ": " + std::string(warning));
    }
    if (shaper_.hollow_polygons() > hollow_before) {
      warn("layer " + in_quotes(draft.layer.name) +
           ": a polygon crosses itself or has no area, so only its edges collide");
    }
    MapLayer& layer = map_.layers.emplace_back(std::move(draft.layer));
    layer.solid_count = tally.count;
    for (const std::string& reason : tally.reasons) layer.why_solid += (layer.why_solid.empty() ? "" : ", ") + reason;
    note_role(layer, role);
  }

  AssembledMap finish(const std::string& layers) && {
    const auto has_solid = [](const MapLayer& layer) { return layer.solid_count > 0; };
    if (std::none_of(map_.layers.begin(), map_.layers.end(), has_solid)) {
      warn("nothing is solid; the layers are " + layers +
           "; name one Collision, give it a true \"solid\" property, or " + std::string(how_to_choose));
    }
    warn_of_passable_grounds();
    take_solid_grid();
    caps_.add_to(map_);
    if (needs_outside_) add_outside();
    note_sources(0);
    for (const ColliderSource& source : sources_) {
      MapSource& named = map_.collider_sources.emplace_back();
      if (source.layer < map_.layers.size()) named.layer = source.layer;
      if (source.object > 0) named.object = source.object - 1;
    }
    return {std::move(map_), std::move(sources_)};
  }

 private:
  void warn(const std::string& warning) { map_.warnings.push_back(printable(warning)); }

  // Of the colliders that were just added.
  void note_sources(std::size_t object) {
    for (std::size_t part = 0; sources_.size() < map_.colliders.size(); ++part) {
      sources_.push_back({map_.layers.size(), object, part});
    }
  }

  void note_role(const MapLayer& layer, Role role) {
    if (role == Role::collision) has_collision_layer_ = true;
    if (role == Role::platforms && layer.solid_count > 0) has_platforms_ = true;
    if (role == Role::ground && layer.solid_count == 0 && !TileRows::of(layer.tiles).places.empty()) {
      passable_grounds_.push_back(layer.name);
    }
  }

  void warn_of_passable_grounds() {
    if (!has_platforms_ || has_collision_layer_) return;
    for (const std::string& name : passable_grounds_) {
      warn("layer " + in_quotes(name) +
           ": its name may mean ground to stand on, as the map has platforms, but nothing makes it solid; give it a "
           "true or false \"solid\" property, or " +
           std::string(how_to_choose));
    }
  }

  // So that a grid walker can go wherever the map has ground. No grid could cover a map that is too large for one.
  void cover_map(MapLayer& layer, bool gets_grid) {
    CellRange cells = cells_of(layer);
    cells.include(cells_of(map_));
    const bool fits = std::max(cells.width(), cells.height()) <= max_map_side && cells.count() <= max_grid_cells;
    if (!fits || cells == cells_of(layer) || (gets_grid && !budgets_.reading.corrects())) return;
    TileRows::resize(layer, cells);
  }

  // A solid layer gets its grid even if it is empty, since the game may fill it.
  Tally add_tiles(DraftLayer& draft, const Judge& judge, LayerGrid& tiles) {
    const bool gets_grid = tiles.tally().count > 0 || !judge.layer_reason().empty();
    const Bounds2 stored = bounds_of(draft.layer);
    if (draft.covers_map) cover_map(draft.layer, gets_grid);
    if (draft.layer.tiles.empty() || !gets_grid) return {};
    const Bounds2 bounds = bounds_of(draft.layer);
    check_bounds(bounds);
    const auto is_the_maps = [&](const Bounds2& it) { return it.min == map_.bounds.min && it.max == map_.bounds.max; };
    const bool solid_outside = needs_outside_ && is_the_maps(stored) && is_the_maps(bounds);
    if (solid_outside) needs_outside_ = false;
    draft.layer.grid = map_.colliders.size();
    map_.colliders.push_back({.shape = tiles.grid(solid_outside, spare_), .position = bounds.min});
    map_.colliders.insert(map_.colliders.end(), tiles.loose_tiles().begin(), tiles.loose_tiles().end());
    if (tiles.lacks_unused_tiles()) {
      warn("layer " + in_quotes(draft.layer.name) +
           ": its grid cannot describe all tiles of the tilesets, so set_tile knows only the solid ones that the "
           "layer uses; take unused tilesets out of the map");
    }
    return tiles.tally();
  }

  void add_zone_tiles(const MapLayer& layer, const LayerGrid& solids) {
    std::optional<LayerGrid> tiles = solids.zones();
    if (!tiles || layer.tiles.empty()) return;
    const Bounds2 bounds = bounds_of(layer);
    check_bounds(bounds);
    const MapSource source = {.layer = map_.layers.size()};
    const ColliderDef2 grid = {.shape = tiles->grid(false, spare_), .position = bounds.min};
    tiles->for_each_cell_on(ladder_layer, [&](Cell cell) { caps_.note_cell(grid, cell, source); });
    add_zones({grid}, source);
    add_zones(tiles->loose_tiles(), source);
  }

  void add_zones(const std::vector<ColliderDef2>& zones, MapSource source) {
    for (const ColliderDef2& zone : zones) {
      map_.zones.push_back(zone);
      map_.zone_sources.push_back(source);
      caps_.note_shape(zone, source);
    }
  }

  void add_object(DraftObject& draft, const Verdict& verdict, Tally& tally) {
    const auto is_passable = [](const Figure& figure) { return figure.is_passable; };
    const bool solid = verdict.solidity.solid && !std::all_of(draft.figures.begin(), draft.figures.end(), is_passable);
    MapObject& object = map_.objects.emplace_back(std::move(draft.object));
    object.shapes = shaper_.colliders(draft.figures, draft.frame, solid ? solid_of(verdict.solidity) : Body{});
    if (object.tile == 0 && !draft.figures.empty()) object.vertices = vertices_of(draft.figures.front(), draft.frame);
    if (!verdict.warning.empty()) layer_warnings_.insert(verdict.warning);
    if (const Body zone = zone_of(verdict.solidity); zone.exists && !budgets_.reading.is_former()) {
      add_zones(shaper_.colliders(draft.figures, draft.frame, zone), {map_.layers.size(), map_.objects.size() - 1});
    }
    for (const Vec2 point : {object.position, object.centre}) check_bounds({point, point});
    object.solid = solid && !object.shapes.empty();
    if (!object.solid) return;
    map_.colliders.insert(map_.colliders.end(), object.shapes.begin(), object.shapes.end());
    ++tally.count;
    tally.reasons.insert(verdict.reason);
  }

  // In LDtk each layer has cells of its own size, and those that matter are the solid layer's.
  void take_solid_grid() {
    const auto solid = std::find_if(map_.layers.begin(), map_.layers.end(), [](const MapLayer& it) { return it.grid; });
    if (solid == map_.layers.end() || solid->tile_size == map_.tile_size) return;
    map_.tile_size = solid->tile_size;
    map_.width = solid->width;
    map_.height = solid->height;
  }

  // No layer's grid has the map's bounds, so one empty cell stands for them.
  void add_outside() {
    const Vec2 size = map_.bounds.max - map_.bounds.min;
    if (size.x == 0 || size.y == 0) throw Refusal("the map has no cells, so its outside cannot be solid");
    const TileGrid grid = empty_grid({.width = 1, .height = 1, .tile_size = size, .solid_outside = true});
    map_.colliders.push_back({.shape = grid, .position = map_.bounds.min});
  }

  Map map_;
  std::vector<ColliderSource> sources_;
  const MapOptions& options_;
  Budgets& budgets_;
  Shaper shaper_;
  LadderCaps caps_;
  std::set<std::string_view> layer_warnings_;
  Budgets spare_ = spare_budgets();
  bool needs_outside_;
  bool has_collision_layer_ = false;
  bool has_platforms_ = false;
  std::vector<std::string> passable_grounds_;
};

}  // namespace

AssembledMap assemble(Draft draft, const MapOptions& options, Budgets& budgets, AbsentLayer absent) {
  check_names(options.layers, draft, absent);
  check_names(options.solid_layers, draft, absent);
  const std::string layers = layer_list(draft.layers);
  Assembly assembly(std::move(draft.map), options.solid_outside.value_or(draft.solid_outside), options, budgets);
  for (DraftLayer& layer : draft.layers) within("layer " + in_quotes(layer.layer.name), [&] { assembly.add(layer); });
  return std::move(assembly).finish(layers);
}

}  // namespace sidle::levels
