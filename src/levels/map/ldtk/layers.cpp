#include "levels/map/ldtk/layers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "geometry/bounds.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/ldtk/fields.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr std::uint64_t least_bytes_of_a_tag = 4;

Vec2 pair_of(const Json& array) { return {coordinate(array.item(0)), coordinate(array.item(1))}; }

Vec2 pair_of(const Json& owner, std::string_view x, std::string_view y) {
  return {coordinate_or_zero(owner[x]), coordinate_or_zero(owner[y])};
}

// The cell that is nearest to a tile. Rules may nudge one off its cell, or out of the layer.
std::optional<Cell> nearest_cell(Vec2 corner, const MapLayer& layer) {
  const double x = std::round(corner.x / layer.tile_size.x);
  const double y = std::round(corner.y / layer.tile_size.y);
  if (x < 0 || y < 0 || x >= layer.width || y >= layer.height) return std::nullopt;
  return Cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

// LDtk draws nothing outside the layer.
void add_extra_tile(const DrawnTile& drawn, const TileNotes& notes, DraftLayer& draft) {
  const MapLayer& layer = draft.layer;
  const Figure figure = notes.figures.empty() ? Figure{.size = layer.tile_size} : notes.figures.front();
  const Affine frame = shift(drawn.position) * flip(layer.tile_size, drawn.tile) * figure.frame;
  const Vec2 centre = frame.point(figure.size / 2);
  const Vec2 low = centre - figure.size / 2;
  const Vec2 high = centre + figure.size / 2;
  const Vec2 end = corner_of({layer.width, layer.height}, layer.tile_size);
  if (high.x <= 0 || high.y <= 0 || low.x >= end.x || low.y >= end.y) return;
  std::optional<Cell> cell = nearest_cell(drawn.position, layer);
  if (cell && corner_of(*cell, layer.tile_size) != drawn.position) cell.reset();
  draft.extra_tiles.push_back({drawn.position, cell, drawn.tile});
}

}  // namespace

struct LayerReader::Notes {
  std::map<std::uint32_t, TileNotes> by_id = {};
  TileNotes plain = {};
  std::uint32_t last_id = 0;

  const TileNotes& operator()(std::uint32_t id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? plain : found->second;
  }
};

LayerReader::LayerReader(const Json& definitions, Budgets& budgets)
    : layers_(by_uid(definitions["layers"])),
      tilesets_(by_uid(definitions["tilesets"])),
      entities_(by_uid(definitions["entities"])),
      budgets_(budgets) {}

LayerReader::Definitions LayerReader::by_uid(const Json& array) {
  Definitions definitions;
  for (std::size_t i = 0; i < array.size(); ++i) {
    if (const Json uid = array.item(i)["uid"]) definitions.emplace(uid.whole(), array.item(i));
  }
  return definitions;
}

const Json& LayerReader::definition(const Definitions& definitions, const Json& uid) {
  const auto found = definitions.find(uid.whole());
  if (found == definitions.end()) uid.refuse("the project defines nothing with the uid " + uid.as_text());
  return found->second;
}

Json LayerReader::find(const Definitions& definitions, const Json& uid) {
  const auto found = uid ? definitions.find(uid.whole()) : definitions.end();
  return found == definitions.end() ? Json::parse("null") : found->second;
}

DraftLayer LayerReader::read(const Json& instance) {
  const float side = coordinate(instance["__gridSize"]);
  DraftLayer draft = {.layer = {.name = std::string(instance["__identifier"].text()),
                                .offset = pair_of(instance, "__pxTotalOffsetX", "__pxTotalOffsetY")}};
  MapLayer& layer = draft.layer;
  layer.tile_size = within(instance.place(), [&] { return as_tile_size({side, side}); });
  // Before LDtk 0.5 there was no total.
  const Vec2 own_offset = pair_of(instance, "pxOffsetX", "pxOffsetY");
  if (!instance["__pxTotalOffsetX"] && own_offset != Vec2{} && budgets_.reading.corrects()) layer.offset = own_offset;
  draft.has_parallax = pair_of(find(layers_, instance["layerDefUid"]), "parallaxFactorX", "parallaxFactorY") != Vec2{};

  const std::string_view type = instance["__type"].text();
  if (type == "Entities") {
    const Json entities = instance["entityInstances"];
    budgets_.objects.take(entities.size());
    for (std::size_t i = 0; i < entities.size(); ++i) draft.objects.push_back(read_entity(entities.item(i), layer));
    return draft;
  }
  set_layer_size(instance["__cWid"], instance["__cHei"], layer);
  read_drawn_tiles(instance, layer);
  Notes notes;
  if (type == "IntGrid") {
    read_values(instance, layer);
    name_values(definition(layers_, instance["layerDefUid"]), notes);
    if (!layer.drawn_tiles.empty()) read_tileset(instance, true, layer.tile_size, notes);
    for (DrawnTile drawn : layer.drawn_tiles) {
      drawn.tile.id |= painted_tile_bit;
      if (notes.by_id.contains(drawn.tile.id)) add_extra_tile(drawn, notes(drawn.tile.id), draft);
    }
  } else {
    read_tileset(instance, false, layer.tile_size, notes);
    lay_tiles(notes, draft);
  }
  TileCatalogue catalogue = {.last_id = notes.last_id, .all_have_shapes = !notes.plain.figures.empty()};
  for (const auto& entry : notes.by_id) catalogue.described_ids.push_back(entry.first);
  catalogue.notes = std::move(notes);
  draft.catalogue = std::make_shared<const TileCatalogue>(std::move(catalogue));
  return draft;
}

// Before LDtk 0.7, 0.8 and 1.0, the pivot, the size and the tags were in the definition alone.
DraftObject LayerReader::read_entity(const Json& entity, const MapLayer& layer) {
  const std::string name(entity["__identifier"].text());
  const bool is_whole = entity["width"] && entity["__pivot"] && entity["__tags"];
  const Json defined = find(entities_, entity["defUid"]);
  const Json base = !is_whole && defined && budgets_.reading.corrects() ? defined : entity;
  const Vec2 size = pair_of(entity["width"] ? entity : base, "width", "height");
  const Vec2 pivot = entity["__pivot"] ? pair_of(entity["__pivot"]) : pair_of(base, "pivotX", "pivotY");
  const Vec2 position = layer.offset + pair_of(entity["px"]);
  const Vec2 corner = position - stretch(size).point(pivot);

  budgets_.earn_items(1);
  budgets_.memory.take(layer.name.size());
  std::array<Properties, 2> sources = {fields_of(entity)};
  const Json tags = entity["__tags"] ? entity["__tags"] : base["tags"];
  for (std::size_t i = 0; i < tags.size(); ++i) {
    budgets_.take_property(tags.item(i).text(), {});
    sources[1].emplace(tags.item(i).text(), "true");
  }
  const Marks marks = marks_of(sources, name, budgets_.reading);
  sources[0].merge(sources[1]);
  return {.object = {.name = name,
                     .type = name,
                     .id = entity["iid"].as_text(),
                     .layer = layer.name,
                     .properties = std::move(sources[0]),
                     .position = position,
                     .centre = corner + size / 2},
          .figures = {{.size = size}},
          .frame = shift(corner),
          .own_marks = marks,
          .marks = marks};
}

// A value below 0 is empty. Before LDtk 0.8 the cells with a value were listed, with that value less 1.
void LayerReader::read_values(const Json& instance, MapLayer& layer) {
  const Json list = instance["intGrid"];
  if (instance["intGridCsv"] || !list) {
    return read_cells(instance["intGridCsv"], std::numeric_limits<std::int32_t>::max(), layer, budgets_);
  }
  budgets_.earn_items(list.size());
  RowWriter writer(budgets_);
  const auto width = static_cast<std::uint64_t>(layer.width);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::uint64_t index = list.item(i)["coordId"].whole();
    const Json value = list.item(i)["v"];
    if (index >= layer.tiles.size() || value.number() < 0) continue;
    writer.add({static_cast<std::int32_t>(index % width), static_cast<std::int32_t>(index / width)},
               {.id = static_cast<std::uint32_t>(value.whole() + 1)});
  }
  TileRows::assign(layer, std::move(writer).finish());
}

void LayerReader::name_values(const Json& layer_definition, Notes& notes) {
  const Json values = layer_definition["intGridValues"];
  budgets_.elements.take(values.size() + layer_definition["intGridValuesGroups"].size());
  const Definitions groups = by_uid(layer_definition["intGridValuesGroups"]);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Json value = values.item(i);
    const auto id = static_cast<std::uint32_t>(value["value"].whole_or(i + 1));
    if (id == 0) continue;
    TileNotes& named = notes.by_id[id];
    named.name = value["identifier"].text_or("");
    named.group = find(groups, value["groupUid"])["identifier"].text_or("");
    budgets_.memory.take(sizeof(TileNotes) + named.name.size() + named.group.size());
  }
}

// A tile has the size of its tileset's grid. In a layer of Tiles, a pivot places it in a cell of another size.
void LayerReader::read_tileset(const Json& instance, bool is_painted, Vec2 cell_size, Notes& notes) {
  const Json uid = instance["__tilesetDefUid"];
  if (!uid) return;
  const Json tileset = is_painted ? find(tilesets_, uid) : definition(tilesets_, uid);
  TileNotes plain = {.is_painted = is_painted, .image = {.size = cell_size}};
  const Vec2 size = detail::splat<2>(coordinate_or_zero(tileset["tileGridSize"]));
  if (size.x > 0 && size != cell_size && (is_painted || budgets_.reading.corrects())) {
    const bool has_pivot = instance["__type"].text() == "Tiles";
    const Vec2 pivot = has_pivot ? pair_of(find(layers_, instance["layerDefUid"]), "tilePivotX", "tilePivotY") : Vec2{};
    plain.figures = {{.size = size, .frame = shift(stretch(cell_size - size).point(pivot))}};
  }

  const Json tags = tileset["enumTags"];
  const bool is_first_use = used_tilesets_.insert(uid.whole()).second;
  budgets_.elements.take(tags.size());
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const std::string_view tag = tags.item(i)["enumValueId"].text();
    for (const std::uint32_t index : tags.item(i)["tileIds"].words()) {
      if (index >= painted_tile_bit - 1) continue;
      budgets_.elements.take(1);
      if (is_first_use) budgets_.earn(least_bytes_of_a_tag);
      budgets_.take_property(tag, {});
      const auto [entry, is_new] = notes.by_id.try_emplace((index + 1) | (is_painted ? painted_tile_bit : 0), plain);
      if (is_new) budgets_.memory.take(sizeof(TileNotes));
      entry->second.properties.emplace(tag, "true");
    }
  }
  for (auto& [id, tagged] : notes.by_id) tagged.marks = marks_of({&tagged.properties, 1}, {}, budgets_.reading);
  if (is_painted) return;
  notes.plain = std::move(plain);
  const std::uint64_t count = tileset["__cWid"].whole_or(0) * tileset["__cHei"].whole_or(0);
  notes.last_id = static_cast<std::uint32_t>(std::min<std::uint64_t>(count, painted_tile_bit - 1));
}

// Before LDtk 0.6 a tile's id was the last number of its "d".
void LayerReader::read_drawn_tiles(const Json& instance, MapLayer& layer) {
  for (const Json& tiles : {instance["autoLayerTiles"], instance["gridTiles"]}) {
    budgets_.earn_items(tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Json tile = tiles.item(i);
      const Json index = tile["t"] || tile["d"].size() < 2 ? tile["t"] : tile["d"].item(tile["d"].size() - 1);
      const std::uint64_t flips = tile["f"].whole_or(0);
      layer.drawn_tiles.push_back({.position = pair_of(tile["px"]),
                                   .tile = {.id = index.whole({0, painted_tile_bit - 2}) + 1,
                                            .flip_x = (flips & 1U) != 0,
                                            .flip_y = (flips & 2U) != 0}});
    }
  }
}

// A cell shows the top tile that has tags, or else the top tile. The others are extra.
void LayerReader::lay_tiles(const Notes& notes, DraftLayer& draft) {
  MapLayer& layer = draft.layer;
  std::map<Cell, const DrawnTile*, RowByRow> shown;
  for (const DrawnTile& drawn : layer.drawn_tiles) {
    const std::optional<Cell> cell = nearest_cell(drawn.position, layer);
    if (!cell) continue;
    const DrawnTile*& top = shown.try_emplace(*cell, &drawn).first->second;
    if (notes.by_id.contains(drawn.tile.id) || !notes.by_id.contains(top->tile.id)) top = &drawn;
  }
  RowWriter all(budgets_);
  RowWriter on_cells(budgets_);
  std::vector<bool> is_on_cell(layer.drawn_tiles.size());
  for (const auto& [cell, drawn] : shown) {
    all.add(cell, drawn->tile);
    if (corner_of(cell, layer.tile_size) != drawn->position) continue;
    on_cells.add(cell, drawn->tile);
    is_on_cell[static_cast<std::size_t>(drawn - layer.drawn_tiles.data())] = true;
  }
  TileRows::assign(layer, std::move(all).finish());
  draft.tiles_on_cells = std::move(on_cells).finish();
  for (std::size_t i = 0; i < is_on_cell.size(); ++i) {
    if (!is_on_cell[i]) add_extra_tile(layer.drawn_tiles[i], notes(layer.drawn_tiles[i].tile.id), draft);
  }
}

}  // namespace sidle::levels
