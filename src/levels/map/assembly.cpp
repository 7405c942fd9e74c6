#include "levels/map/assembly.hpp"

#include <algorithm>

#include "levels/map/conventions.hpp"
#include "levels/map/layer_grid.hpp"
#include "levels/map/names.hpp"
#include "levels/map/shaper.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"
#include "space/tile_kinds.hpp"
#include "world/faults.hpp"

namespace sidle::levels {
namespace {

std::string layer_list(const std::vector<DraftLayer>& layers) {
  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const DraftLayer& draft : layers) names.push_back(draft.layer.name);
  return listed(names);
}

void check_names(const std::vector<std::string>& names, const std::vector<DraftLayer>& layers) {
  for (const std::string& name : names) {
    if (std::any_of(layers.begin(), layers.end(), [&](const DraftLayer& layer) { return is_among(layer, {name}); })) {
      continue;
    }
    throw Refusal("there is no layer " + in_quotes(name) + "; the layers are " + layer_list(layers));
  }
}

Bounds2 bounds_of(const MapLayer& layer) {
  const Vec2 corner = layer.offset + corner_of(layer.first_cell, layer.tile_size);
  return {corner, corner + corner_of({layer.width, layer.height}, layer.tile_size)};
}

// A collider's one-way side turns with it, and that of a tile's shape does not.
ColliderDef2 collider_of(const TileShape& shape, std::uint32_t layer) {
  return {.shape = detail::shape_of(shape),
          .position = shape.position,
          .rotation = shape.rotation,
          .layer = layer,
          .one_way = shape.one_way ? std::optional(inverse(shape.rotation) * *shape.one_way) : std::nullopt};
}

class Assembly {
 public:
  Assembly(Map map, bool solid_outside, const MapOptions& options, Budgets& budgets)
      : map_(std::move(map)), options_(options), budgets_(budgets), shaper_(budgets), needs_outside_(solid_outside) {}

  void add(DraftLayer& draft) {
    const Judge judge(draft, options_);
    const std::size_t hollow_before = shaper_.hollow_polygons();
    Tally tally = add_tiles(draft, judge);
    for (DraftObject& object : draft.objects) {
      within("object " + object.object.id, [&] { add_object(object, judge.object(object), tally); });
    }
    if (shaper_.hollow_polygons() > hollow_before) {
      warn("layer " + in_quotes(draft.layer.name) +
           ": a polygon crosses itself or has no area, so only its edges collide");
    }
    MapLayer& layer = map_.layers.emplace_back(std::move(draft.layer));
    layer.solid_count = tally.count;
    for (const std::string& reason : tally.reasons) layer.why_solid += (layer.why_solid.empty() ? "" : ", ") + reason;
  }

  Map finish(const std::string& layers) && {
    const auto has_solid = [](const MapLayer& layer) { return layer.solid_count > 0; };
    if (std::none_of(map_.layers.begin(), map_.layers.end(), has_solid)) {
      warn("nothing is solid; the layers are " + layers +
           "; name one Collision, give it a true \"solid\" property, or choose it with --solid-layer or "
           "MapOptions::solid_layers");
    }
    take_solid_grid();
    if (needs_outside_) add_outside();
    return std::move(map_);
  }

 private:
  void warn(const std::string& warning) { map_.warnings.push_back(printable(warning)); }

  // A solid layer gets its grid even if it is empty, since the game may fill it.
  Tally add_tiles(DraftLayer& draft, const Judge& judge) {
    const LayerGrid tiles(draft, judge, shaper_, budgets_);
    if (draft.layer.tiles.empty() || (tiles.tally().count == 0 && judge.layer_reason().empty())) return {};
    const Bounds2 bounds = bounds_of(draft.layer);
    check_bounds(bounds);
    const bool solid_outside = needs_outside_ && bounds.min == map_.bounds.min && bounds.max == map_.bounds.max;
    if (solid_outside) needs_outside_ = false;
    draft.layer.grid = map_.colliders.size();
    map_.colliders.push_back({.shape = tiles.grid(solid_outside), .position = bounds.min});
    return tiles.tally();
  }

  void add_object(DraftObject& draft, const Verdict& verdict, Tally& tally) {
    const Solidity solidity = verdict.solidity.solid ? verdict.solidity : Solidity{};
    MapObject& object = map_.objects.emplace_back(std::move(draft.object));
    for (const TileShape& shape : shaper_.shapes(draft.figures, draft.frame, solidity.one_way)) {
      object.shapes.push_back(collider_of(shape, solidity.layer));
      if (const char* fault = detail::fault_of(object.shapes.back())) throw Refusal(fault);
    }
    for (const Vec2 point : {object.position, object.centre}) check_bounds({point, point});
    object.solid = solidity.solid && !object.shapes.empty();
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
  const MapOptions& options_;
  Budgets& budgets_;
  Shaper shaper_;
  bool needs_outside_;
};

}  // namespace

Map assemble(Draft draft, const MapOptions& options, Budgets& budgets) {
  check_names(options.layers, draft.layers);
  check_names(options.solid_layers, draft.layers);
  const std::string layers = layer_list(draft.layers);
  Assembly assembly(std::move(draft.map), options.solid_outside.value_or(draft.solid_outside), options, budgets);
  for (DraftLayer& layer : draft.layers) within("layer " + in_quotes(layer.layer.name), [&] { assembly.add(layer); });
  return std::move(assembly).finish(layers);
}

}  // namespace sidle::levels
