#include "levels/map/ldtk/layers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "geometry/bounds.hpp"
#include "levels/map/art/art.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/ldtk/fields.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr std::uint64_t least_bytes_of_a_tag = 4;
constexpr std::uint64_t memory_of_notes = 240;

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

// Whether the project gives this id a name or tags.
bool is_described(const DraftLayer& draft, std::uint32_t id) {
  const std::vector<std::uint32_t>& ids = draft.catalogue->described_ids;
  return std::binary_search(ids.begin(), ids.end(), id);
}

void add_painted_tiles(DraftLayer& draft) {
  for (DrawnTile drawn : draft.layer.drawn_tiles) {
    drawn.tile.id |= painted_tile_bit;
    if (is_described(draft, drawn.tile.id)) add_extra_tile(drawn, draft.notes(drawn.tile.id), draft);
  }
}

float opacity_of(const Json& number) { return std::clamp(art_number(number, 1), 0.f, 1.f); }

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

DraftLayer LayerReader::read(const Json& instance) {
  const float side = coordinate(instance["__gridSize"]);
  DraftLayer draft = {.layer = {.name = std::string(instance["__identifier"].text()),
                                .offset = pair_of(instance, "__pxTotalOffsetX", "__pxTotalOffsetY")}};
  MapLayer& layer = draft.layer;
  layer.tile_size = within(instance.place(), [&] { return as_tile_size({side, side}); });
  // Before LDtk 0.5 there was no total.
  const Vec2 own_offset = pair_of(instance, "pxOffsetX", "pxOffsetY");
  if (!instance["__pxTotalOffsetX"] && own_offset != Vec2{} && budgets_.reading.corrects()) layer.offset = own_offset;
  draft.has_parallax =
      pair_of(definitions_.layers().find(instance["layerDefUid"]), "parallaxFactorX", "parallaxFactorY") != Vec2{};
  layer.opacity = instance["visible"].as_text() == "false" ? 0 : opacity_of(instance["__opacity"]);
  if (instance["__type"].text() == "Entities") {
    read_entities(instance, draft);
  } else {
    read_tiles(instance, draft);
  }
  return draft;
}

void LayerReader::read_entities(const Json& instance, DraftLayer& draft) {
  const Json entities = instance["entityInstances"];
  budgets_.objects.take(entities.size());
  for (std::size_t i = 0; i < entities.size(); ++i) draft.objects.push_back(read_entity(entities.item(i), draft.layer));
  draft.layer.art = std::make_shared<const detail::LayerArt>(
      detail::LayerArt{.first_object = object_count_, .object_count = entities.size()});
  object_count_ += entities.size();
}

void LayerReader::read_tiles(const Json& instance, DraftLayer& draft) {
  MapLayer& layer = draft.layer;
  const std::string type(instance["__type"].text());
  set_layer_size(instance["__cWid"], instance["__cHei"], layer);
  read_drawn_tiles(instance, layer);
  if (type == "IntGrid") read_values(instance, layer);

  std::string key = type + (layer.drawn_tiles.empty() ? " bare" : " drawn");
  for (const char* name : {"layerDefUid", "__tilesetDefUid", "__gridSize"}) key += ' ' + instance[name].as_text();
  draft.catalogue = definitions_.catalogue(key, budgets_.reading, [&] { return read_catalogue(instance, layer); });
  if (type == "IntGrid") {
    add_painted_tiles(draft);
  } else {
    lay_tiles(draft);
  }

  layer.tileset = use_tileset(instance["__tilesetDefUid"]);
  const Json& defined = definitions_.layers().find(instance["layerDefUid"]);
  const Vec2 pivot = {art_number(defined["tilePivotX"]), art_number(defined["tilePivotY"])};
  layer.art = std::make_shared<const detail::LayerArt>(
      detail::LayerArt{.notes = draft.catalogue->notes, .pivot = type == "Tiles" ? pivot : Vec2{}});
}

TileCatalogue LayerReader::read_catalogue(const Json& instance, const MapLayer& layer) {
  const auto notes = std::make_shared<Notes>();
  const bool has_values = instance["__type"].text() == "IntGrid";
  if (has_values) name_values(definitions_.layers().at(instance["layerDefUid"]), *notes);
  if (!has_values || !layer.drawn_tiles.empty()) read_tileset(instance, has_values, layer.tile_size, *notes);
  TileCatalogue catalogue = {.notes = [notes](std::uint32_t id) -> const TileNotes& { return (*notes)(id); },
                             .last_id = notes->last_id,
                             .all_have_shapes = !notes->plain.figures.empty()};
  for (const auto& entry : notes->by_id) catalogue.described_ids.push_back(entry.first);
  return catalogue;
}

std::optional<std::size_t> LayerReader::use_tileset(const Json& uid) {
  const sidle::Tileset* const tileset = definitions_.art(uid);
  if (tileset == nullptr) return std::nullopt;
  const auto [entry, is_new] = places_.try_emplace(tileset, tilesets_.size());
  if (is_new) tilesets_.push_back(*tileset);
  return entry->second;
}

// Before LDtk 1.0 the rectangle was a list. A tile that is repeated or cut in nine is given stretched.
std::optional<Sprite> LayerReader::sprite_of_entity(const Json& entity, Vec2 size, Vec2 pivot) {
  const Json tile = entity["__tile"];
  const std::optional<std::size_t> tileset = tile.is_object() ? use_tileset(tile["tilesetUid"]) : std::nullopt;
  if (!tileset) return std::nullopt;
  const Json list = tile["srcRect"];
  const auto number = [&](const char* name, std::size_t index) {
    return art_number(list.is_array() && index < list.size() ? list.item(index) : tile[name]);
  };
  const Vec2 corner = {number("x", 0), number("y", 1)};
  const Vec2 whole = {number("w", 2), number("h", 3)};
  if (whole.x < 1 || whole.y < 1 || size.x <= 0 || size.y <= 0) return std::nullopt;

  const Json& defined = definitions_.entities().find(entity["defUid"]);
  const std::string mode = defined["tileRenderMode"].as_text();
  Vec2 scale = {size.x / whole.x, size.y / whole.y};
  if (mode == "FitInside") scale = detail::splat<2>(std::min(scale.x, scale.y));
  if (mode == "Cover") scale = detail::splat<2>(std::max(scale.x, scale.y));
  if (mode.starts_with("FullSize") || mode == "Crop") scale = {1, 1};
  const Vec2 in_box = {std::min(whole.x, size.x / scale.x), std::min(whole.y, size.y / scale.y)};
  const Vec2 part = mode == "FullSizeUncropped" ? whole : in_box;
  const Vec2 first = corner + stretch(whole - part).point(pivot);
  const Vec2 drawn = stretch(scale).point(part);
  return Sprite{.image = tilesets_[*tileset].image,
                .source = {first, first + part},
                .centre = stretch(drawn).point(Vec2{0.5f, 0.5f} - pivot),
                .size = drawn,
                .opacity = opacity_of(defined["tileOpacity"])};
}

// Before LDtk 0.7, 0.8 and 1.0, the pivot, the size and the tags were in the definition alone.
DraftObject LayerReader::read_entity(const Json& entity, const MapLayer& layer) {
  const std::string name(entity["__identifier"].text());
  const bool is_whole = entity["width"] && entity["__pivot"] && entity["__tags"];
  const Json& defined = definitions_.entities().find(entity["defUid"]);
  const Json base = !is_whole && defined && budgets_.reading.corrects() ? defined : entity;
  const Vec2 size = pair_of(entity["width"] ? entity : base, "width", "height");
  const Vec2 pivot = entity["__pivot"] ? pair_of(entity["__pivot"]) : pair_of(base, "pivotX", "pivotY");
  const Vec2 position = layer.offset + pair_of(entity["px"]);
  const Vec2 corner = position - stretch(size).point(pivot);

  budgets_.earn_items(1);
  budgets_.memory.take(layer.name.size());
  Properties referred_levels;
  std::array<Properties, 2> sources = {fields_of(entity, &referred_levels)};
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
                     .centre = corner + size / 2,
                     .size = size,
                     .sprite = sprite_of_entity(entity, size, pivot),
                     .referred_levels = std::move(referred_levels)},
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
  const ByUid groups(layer_definition["intGridValuesGroups"]);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Json value = values.item(i);
    const auto id = static_cast<std::uint32_t>(value["value"].whole_or(i + 1));
    if (id == 0) continue;
    TileNotes& named = notes.by_id[id];
    named.name = value["identifier"].text_or("");
    named.colour = colour_of(value["color"].as_text());
    named.group = groups.find(value["groupUid"])["identifier"].text_or("");
    budgets_.memory.take(memory_of_notes + named.name.size() + named.group.size());
  }
}

// A tile has the size of its tileset's grid. In a layer of Tiles, a pivot places it in a cell of another size.
void LayerReader::read_tileset(const Json& instance, bool is_painted, Vec2 cell_size, Notes& notes) {
  const Json uid = instance["__tilesetDefUid"];
  if (!uid) return;
  const Json& tileset = is_painted ? definitions_.tilesets().find(uid) : definitions_.tilesets().at(uid);
  TileNotes plain;
  plain.is_painted = is_painted;
  plain.image.size = cell_size;
  const Vec2 size = detail::splat<2>(coordinate_or_zero(tileset["tileGridSize"]));
  if (size.x > 0 && size != cell_size && (is_painted || budgets_.reading.corrects())) {
    const bool has_pivot = instance["__type"].text() == "Tiles";
    const Vec2 pivot =
        has_pivot ? pair_of(definitions_.layers().find(instance["layerDefUid"]), "tilePivotX", "tilePivotY") : Vec2{};
    plain.figures = {{.size = size, .frame = shift(stretch(cell_size - size).point(pivot))}};
  }

  const Json tags = tileset["enumTags"];
  const bool is_first_use = tagged_tilesets_.insert(uid.whole()).second;
  budgets_.elements.take(tags.size());
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const std::string_view tag = tags.item(i)["enumValueId"].text();
    for (const std::uint32_t index : tags.item(i)["tileIds"].words()) {
      if (index >= painted_tile_bit - 1) continue;
      budgets_.elements.take(1);
      if (is_first_use) budgets_.earn(least_bytes_of_a_tag);
      budgets_.take_property(tag, {});
      const auto [entry, is_new] = notes.by_id.try_emplace((index + 1) | (is_painted ? painted_tile_bit : 0), plain);
      if (is_new) budgets_.memory.take(memory_of_notes);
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
                                            .flip_y = (flips & 2U) != 0},
                                   .opacity = opacity_of(tile["a"])});
    }
  }
}

// A cell shows the top tile that has tags, or else the top tile. The others are extra.
void LayerReader::lay_tiles(DraftLayer& draft) {
  MapLayer& layer = draft.layer;
  std::map<Cell, const DrawnTile*, RowByRow> shown;
  for (const DrawnTile& drawn : layer.drawn_tiles) {
    const std::optional<Cell> cell = nearest_cell(drawn.position, layer);
    if (!cell) continue;
    const DrawnTile*& top = shown.try_emplace(*cell, &drawn).first->second;
    if (is_described(draft, drawn.tile.id) || !is_described(draft, top->tile.id)) top = &drawn;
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
    if (!is_on_cell[i]) add_extra_tile(layer.drawn_tiles[i], draft.notes(layer.drawn_tiles[i].tile.id), draft);
  }
}

}  // namespace sidle::levels
