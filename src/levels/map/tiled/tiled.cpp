#include "levels/map/tiled/tiled.hpp"

#include "geometry/bounds.hpp"
#include "levels/map/conventions.hpp"
#include "levels/map/tiled/cells.hpp"
#include "levels/map/tiled/references.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// What groups hand down to their layers.
struct Heritage {
  std::vector<std::string> groups = {};
  Properties properties = {};
  Vec2 offset = {};
};

void check_is_orthogonal_map(const Element& map) {
  if (map.tag != "map") throw Refusal("expected a Tiled map, found " + in_quotes(map.tag));
  const std::string_view orientation = map.text("orientation");
  if (orientation.empty() || orientation == "orthogonal") return;
  const std::string alias = orientation == "staggered" ? " (isometric)" : "";
  throw Refusal("the map is " + in_quotes(orientation) + alias + "; only orthogonal maps can be loaded");
}

bool is_layer_or_group(const Element& element) {
  return element.tag == "layer" || element.tag == "objectgroup" || element.tag == "group";
}

void shape_plain_object(const Element& element, DraftObject& draft) {
  const std::optional<Figure> figure = figure_of(element);
  Bounds2 bounds = {{}, element.pair_or("width", "height")};
  if (figure && !figure->points.empty()) {
    bounds = detail::no_bounds<2>;
    for (const Vec2 point : figure->points) bounds = detail::merged(bounds, {point, point});
  }
  draft.object.centre = draft.frame.point((bounds.min + bounds.max) / 2);
  if (figure) draft.figures.push_back(*figure);
}

// The frame then leads from the tile's image, so that a one-way side flips with it.
void shape_tile_object(const FullObject& full, const TileNotes& notes, DraftObject& draft) {
  Vec2 size = full.element.pair_or("width", "height");
  if (size == Vec2{}) size = notes.image.size;
  const Vec2 corner = -stretch(size).point(full.tile.tileset->object_anchor);
  const Vec2 keep_bottom = {0, size.y - flipped_size(size, full.flips).y};
  draft.frame = draft.frame * shift(corner + keep_bottom) * notes.image.fitted(size, full.flips);
  draft.object.centre = draft.frame.point(notes.image.size / 2);
  draft.figures = notes.figures;
  if (draft.figures.empty()) draft.figures.push_back({.size = notes.image.size});
}

class MapReader {
 public:
  MapReader(const Element& map, const std::filesystem::path& path, Budgets& budgets)
      : path_(path),
        budgets_(budgets),
        infinite_(map.text("infinite") == "1" || map.text("infinite") == "true"),
        tile_size_(as_tile_size(map.pair_or("tilewidth", "tileheight"))),
        references_(tile_size_, budgets),
        tilesets_(std::make_shared<const Tilesets>(references_.tilesets(map, path))) {}

  Draft read(const Element& map) && {
    declare_layers(map);
    read_layers(map, {});
    const CellRange range = cells_of_map(map);
    Draft draft = {.map = {.tile_size = tile_size_, .first_cell = range.first(), .properties = map.properties},
                   .layers = std::move(layers_)};
    set_size(draft.map, range.width(), range.height());
    return draft;
  }

 private:
  // The size that an infinite map states means nothing, unless it has no tiles.
  CellRange cells_of_map(const Element& map) const {
    CellRange used;
    if (infinite_) {
      for (const DraftLayer& draft : layers_) used.include(used_cells(draft.layer));
    }
    return used.empty() ? CellRange{0, 0, map.word("width"), map.word("height")} : used;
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

  void read_layers(const Element& parent, const Heritage& inherited) {
    for (const Element& child : parent.children) {
      if (!is_layer_or_group(child)) continue;
      budgets_.take_text(inherited.properties);
      for (const std::string& group : inherited.groups) budgets_.text.take(group.size());
      Heritage own = {inherited.groups, child.properties, inherited.offset + child.pair_or("offsetx", "offsety")};
      own.properties.insert(inherited.properties.begin(), inherited.properties.end());
      if (child.tag == "group") {
        own.groups.emplace_back(child.text("name"));
        read_layers(child, own);
      } else {
        within("layer " + in_quotes(child.text("name")), [&] { layers_.push_back(read_layer(child, std::move(own))); });
      }
    }
  }

  DraftLayer read_layer(const Element& element, Heritage own) {
    DraftLayer draft = {.layer = {.name = std::string(element.text("name")),
                                  .properties = std::move(own.properties),
                                  .offset = own.offset,
                                  .tile_size = tile_size_},
                        .groups = std::move(own.groups)};
    draft.notes = [tilesets = tilesets_](std::uint32_t gid) -> const TileNotes& {
      const TileSource tile = tilesets->find(gid);
      return tile.tileset->notes(tile.id);
    };
    if (element.tag == "layer") read_tile_layer(element, infinite_, draft.layer);
    for (const Element& child : element.children) {
      if (child.tag == "object") draft.objects.push_back(read_object(child, draft.layer));
    }
    return draft;
  }

  DraftObject read_object(const Element& instance, const MapLayer& layer) {
    budgets_.text.take(layer.name.size());
    const FullObject full = references_.object(instance, path_, *tilesets_);
    const Element& element = full.element;
    const Affine frame = shift(layer.offset) * frame_of(element);
    DraftObject draft = {.object = {.name = std::string(element.text("name")),
                                    .type = std::string(element.type()),
                                    .id = std::string(instance.text("id")),
                                    .layer = layer.name,
                                    .properties = element.properties,
                                    .position = frame.origin},
                         .frame = frame,
                         .solid_mark = solid_mark(element.type(), element.properties)};
    if (full.tile.tileset == nullptr) {
      shape_plain_object(element, draft);
    } else {
      inherit_tile(full, draft);
    }
    return draft;
  }

  void inherit_tile(const FullObject& full, DraftObject& draft) {
    const TileNotes& notes = full.tile.tileset->notes(full.tile.id);
    budgets_.take_text(notes.properties);
    budgets_.text.take(notes.type.size());
    for (const Figure& figure : notes.figures) budgets_.text.take(sizeof(Figure) + figure.points.size() * sizeof(Vec2));
    draft.object.tile = tilesets_->gid_of(full.tile);
    draft.object.properties.insert(notes.properties.begin(), notes.properties.end());
    if (draft.object.type.empty()) draft.object.type = notes.type;
    shape_tile_object(full, notes, draft);
  }

  const std::filesystem::path& path_;
  Budgets& budgets_;
  bool infinite_;
  Vec2 tile_size_;
  References references_;
  std::shared_ptr<const Tilesets> tilesets_;
  std::vector<DraftLayer> layers_;
};

}  // namespace

Draft read_tiled(const Element& map, const std::filesystem::path& path, Budgets& budgets) {
  check_is_orthogonal_map(map);
  return MapReader(map, path, budgets).read(map);
}

}  // namespace sidle::levels
