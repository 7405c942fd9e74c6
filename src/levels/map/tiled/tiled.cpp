#include "levels/map/tiled/tiled.hpp"

#include <algorithm>

#include "geometry/bounds.hpp"
#include "levels/map/art/art.hpp"
#include "levels/map/art/isometric.hpp"
#include "levels/map/tiled/cells.hpp"
#include "levels/map/tiled/references.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// What groups hand down to their layers. The innermost comes first, but among the names.
struct Heritage {
  std::vector<std::string> groups = {};
  std::vector<std::string> classes = {};
  PropertySources properties = {};
  Vec2 offset = {};
  Vec2 parallax = {1, 1};
  float opacity = 1;
};

void check_orientation(const Element& map, const Reading& reading) {
  const std::string_view orientation = map.text("orientation");
  if (orientation.empty() || orientation == "orthogonal") return;
  if (orientation == "isometric" && !reading.is_former()) return;
  const std::string alias = orientation == "staggered" ? " (isometric)" : "";
  throw Refusal("the map is " + in_quotes(orientation) + alias +
                "; only orthogonal maps, and isometric ones that are not staggered, can be loaded");
}

// Tiled puts the left corner of the map at x = 0, by the height that it states even if it is infinite.
Map map_without_cells(const Element& map) {
  const Vec2 size = as_tile_size(map.pair_or("tilewidth", "tileheight"));
  if (map.text("orientation") != "isometric") return {.tile_size = size};
  within("the ratio of a tile's sides", [&] { as_coordinate(std::max(size.x / size.y, size.y / size.x)); });
  const Vec2 origin = {map.number_or("height", 0) * size.x / 2, 0};
  return {.tile_size = {size.y, size.y}, .isometric = Isometric{size, origin}};
}

Vec2 order_of(std::string_view render_order) {
  return {render_order.starts_with("left") ? -1.f : 1.f, render_order.ends_with("up") ? -1.f : 1.f};
}

bool is_layer_or_group(const Element& element) {
  return element.tag == "layer" || element.tag == "objectgroup" || element.tag == "group";
}

void shape_plain_object(const FullObject& full, DraftObject& draft, Budgets& budgets) {
  Bounds2 bounds = {{}, full.size};
  if (full.figure && !full.figure->points.empty()) {
    bounds = detail::no_bounds<2>;
    for (const Vec2 point : full.figure->points) bounds = detail::merged(bounds, {point, point});
  }
  draft.object.centre = draft.frame.point((bounds.min + bounds.max) / 2);
  draft.object.size = bounds.max - bounds.min;
  if (std::optional<Figure> figure = figure_of(full, budgets)) draft.figures.push_back(*std::move(figure));
}

Sprite sprite_of_object(const FullObject& full, TileSource tile, const Affine& frame, std::uint32_t gid) {
  Sprite sprite = sprite_of_tile(tile.tileset->art, tile.tileset->notes(tile.id), {.id = tile.id}, frame);
  sprite.tile = full.tile;
  sprite.tile.id = gid;
  sprite.centre = turn(full.rotation).point(sprite.centre);
  sprite.rotation = full.rotation;
  sprite.opacity = full.is_visible ? full.opacity : 0;
  return sprite;
}

// Each side that is 0 is the tile's. The frame then leads from the tile's image, so that a one-way side flips with it.
void shape_tile_object(const FullObject& full, TileSource tile, Vec2 usual_anchor, DraftObject& draft,
                       Budgets& budgets) {
  const TileNotes& notes = tile.tileset->notes(tile.id);
  Vec2 size = full.size;
  if (size == Vec2{} || ((size.x == 0 || size.y == 0) && budgets.reading.corrects())) {
    size = {size.x == 0 ? notes.image.size.x : size.x, size.y == 0 ? notes.image.size.y : size.y};
  }
  const Vec2 corner = -stretch(size).point(tile.tileset->object_anchor.value_or(usual_anchor));
  const Vec2 keep_bottom = {0, size.y - flipped_size(size, full.tile).y};
  const Affine fitted = notes.image.fitted(size, full.tile);
  draft.frame = draft.frame * shift(corner + keep_bottom) * fitted;
  draft.object.size = size;
  draft.object.sprite = sprite_of_object(full, tile, shift(corner + keep_bottom) * fitted, draft.object.tile);
  draft.object.centre = draft.frame.point(notes.image.size / 2);
  for (const Figure& figure : notes.figures) budgets.memory.take(sizeof(Figure) + figure.points.size() * sizeof(Vec2));
  draft.figures = notes.figures;
  if (draft.figures.empty()) draft.figures.push_back({.size = notes.image.size});
}

class MapReader {
 public:
  MapReader(const Element& map, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets,
            SharedFiles* shared)
      : path_(path),
        budgets_(budgets),
        infinite_(map.flag_or("infinite", false)),
        order_(order_of(map.text("renderorder"))),
        draft_{.map = map_without_cells(map)},
        files_(options.read_file),
        classes_(path, options.project, files_, budgets, draft_.map, shared),
        references_(path, map.pair_or("tilewidth", "tileheight"), files_, classes_, budgets, draft_.map, shared),
        tilesets_(std::make_shared<const Tilesets>(references_.tilesets(map, path))) {}

  Draft read(const Element& map) && {
    declare_layers(map);
    read_layers(map, {});
    add_tilesets();
    draft_.map.properties = classes_.as_text({&map.properties, &classes_.defaults(map.text("class"), "map")});
    const CellRange range = cells_of_map(map);
    draft_.map.first_cell = range.first();
    set_size(draft_.map, range.width(), range.height());
    return std::move(draft_);
  }

 private:
  void add_tilesets() {
    for (const auto& [first_gid, tileset] : tilesets_->by_first_gid) {
      draft_.map.tilesets.emplace_back(tileset->art).first_id = first_gid;
    }
    const auto upright = std::make_shared<const TileCatalogue>(catalogue_of(tilesets_, last_used_id(), budgets_));
    const std::optional<Isometric>& isometric = draft_.map.isometric;
    const auto catalogue =
        isometric ? std::make_shared<const TileCatalogue>(on_diamonds(*upright, isometric->tile_size)) : upright;
    for (DraftLayer& layer : draft_.layers) layer.catalogue = catalogue;
  }

  // The size that an infinite map states means nothing, unless it has no tiles.
  CellRange cells_of_map(const Element& map) const {
    CellRange used;
    if (infinite_) {
      for (const DraftLayer& draft : draft_.layers) used.include(TileRows::of(draft.layer.tiles).used());
    }
    return used.empty() && (!infinite_ || map.has("width")) ? CellRange{0, 0, map.word("width"), map.word("height")}
                                                            : used;
  }

  std::uint32_t last_used_id() const {
    std::uint32_t last = 0;
    for (const DraftLayer& draft : draft_.layers) {
      for (const TileRows::Row& row : TileRows::of(draft.layer.tiles).rows) {
        for (const TileRows::Run& run : row) last = std::max(last, run.tile.id);
      }
    }
    return last;
  }

  void declare_layers(const Element& parent) {
    for (const Element& child : parent.children) {
      if (child.tag == "object") budgets_.objects.take(1);
      if (!is_layer_or_group(child)) continue;
      budgets_.layers.take(1);
      if (child.tag == "layer") {
        within("layer " + in_quotes(child.text("name")), [&] { declare_tile_layer(child, infinite_, budgets_); });
      }
      declare_layers(child);
    }
  }

  Heritage heritage_of(const Element& layer, Heritage heritage) {
    const std::string_view type = layer.text("class");
    budgets_.earn_text(layer.text("name").size() + type.size());
    for (const std::string& group : heritage.groups) budgets_.memory.take(group.size());
    for (const std::string& name : heritage.classes) budgets_.memory.take(name.size());
    if (!type.empty()) heritage.classes.emplace(heritage.classes.begin(), type);
    heritage.properties.insert(heritage.properties.begin(), {&layer.properties, &classes_.defaults(type, "layer")});
    heritage.offset += layer.pair_or("offsetx", "offsety");
    heritage.parallax = stretch(heritage.parallax).point(layer.pair_or("parallaxx", "parallaxy", {1, 1}));
    heritage.opacity *= layer.flag_or("visible", true) ? layer.opacity_or(1) : 0;
    return heritage;
  }

  void read_layers(const Element& parent, const Heritage& inherited) {
    for (const Element& child : parent.children) {
      if (!is_layer_or_group(child)) continue;
      Heritage own = heritage_of(child, inherited);
      if (child.tag == "group") {
        own.groups.emplace_back(child.text("name"));
        read_layers(child, own);
      } else {
        within("layer " + in_quotes(child.text("name")),
               [&] { draft_.layers.push_back(read_layer(child, std::move(own))); });
      }
    }
  }

  DraftLayer read_layer(const Element& element, Heritage own) {
    // A group's factor and its layer's may cancel, but for rounding.
    constexpr float least_parallax = 1e-5f;
    const std::optional<Isometric>& isometric = draft_.map.isometric;
    DraftLayer draft = {.layer = {.name = std::string(element.text("name")),
                                  .properties = classes_.as_text(own.properties),
                                  .offset = isometric ? isometric->direction_from_screen(own.offset) : own.offset,
                                  .tile_size = draft_.map.tile_size,
                                  .type = std::string(element.text("class")),
                                  .opacity = own.opacity},
                        .groups = std::move(own.groups),
                        .classes = std::move(own.classes),
                        .marks = marks_of_layer(marks_among(own.properties), budgets_.reading),
                        .has_parallax = !(length(own.parallax - Vec2{1, 1}) < least_parallax),
                        .covers_map = element.tag == "layer"};
    if (element.tag == "layer") read_tile_layer(element, infinite_, draft.layer, budgets_);
    for (const Element& child : element.children) {
      if (child.tag == "object") draft.objects.push_back(read_object(child, draft.layer));
    }
    draft.layer.art = std::make_shared<const detail::LayerArt>(
        detail::LayerArt{.notes = notes_of(tilesets_),
                         .has_gids = true,
                         .order = order_,
                         .first_object = object_count_,
                         .object_count = draft.objects.size(),
                         .sorts_objects = element.text("draworder") != "index"});
    object_count_ += draft.objects.size();
    return draft;
  }

  // In an isometric map a shape lies on the ground, and an image or a text stands upright. Both turn on the screen.
  Affine turn_of(const FullObject& object) const {
    const Affine turned = turn(object.rotation);
    if (!draft_.map.isometric) return turned;
    const Vec2 diamond = draft_.map.isometric->tile_size;
    if (object.tile.id != 0 || !object.figure) return unprojection(diamond) * turned;
    // A half turn is the same in both spaces, and rounding would part a wall from its neighbours.
    return turned.x.y == 0 ? turned : unprojection(diamond) * turned * projection(diamond);
  }

  // Its own properties count first, and then its template's, its tile's and its class's.
  DraftObject read_object(const Element& instance, const MapLayer& layer) {
    FullObject full = references_.object(instance, path_, tilesets_.get());
    const Affine frame = shift(layer.offset) * (shift(full.position) * turn_of(full));
    DraftObject draft = {.object = {.id = std::string(instance.text("id")), .position = frame.origin},
                         .frame = frame,
                         .own_marks = marks_of(marks_among(full.properties), full.type, budgets_.reading)};
    if (full.tile.id == 0) {
      shape_plain_object(full, draft, budgets_);
    } else {
      const TileSource tile = within(instance.place, [&] { return full.tilesets->find(full.tile.id); });
      const auto properties = tile.tileset->properties.find(tile.id);
      if (properties != tile.tileset->properties.end()) full.properties.push_back(&properties->second);
      if (full.type.empty()) full.type = tile.tileset->notes(tile.id).type;
      draft.object.tile = tilesets_->gid_of(tile);
      shape_tile_object(full, tile, {draft_.map.isometric ? 0.5f : 0, 1}, draft, budgets_);
    }
    full.properties.push_back(&classes_.defaults(full.type, "object"));
    budgets_.memory.take(full.name.size() + full.type.size() + layer.name.size());
    draft.object.name = full.name;
    draft.object.type = full.type;
    draft.object.layer = layer.name;
    draft.object.properties = classes_.as_text(full.properties, &draft.object.object_properties);
    draft.marks = marks_of(marks_among(full.properties), full.type, budgets_.reading);
    return draft;
  }

  const std::filesystem::path& path_;
  Budgets& budgets_;
  bool infinite_;
  Vec2 order_;
  std::size_t object_count_ = 0;
  Draft draft_;
  Files files_;
  Classes classes_;
  References references_;
  std::shared_ptr<const Tilesets> tilesets_;
};

}  // namespace

Draft read_tiled(const Element& map, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets,
                 SharedFiles* shared) {
  check_orientation(map, budgets.reading);
  return MapReader(map, path, options, budgets, shared).read(map);
}

}  // namespace sidle::levels
