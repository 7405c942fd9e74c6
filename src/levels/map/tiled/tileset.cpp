#include "levels/map/tiled/tileset.hpp"

#include <algorithm>
#include <cmath>

#include "levels/map/art/art.hpp"
#include "levels/map/art/isometric.hpp"
#include "levels/map/gid.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

std::optional<Vec2> anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return std::nullopt;
  const auto share = [](bool first, bool last) { return 0.5f - (first ? 0.5f : 0) + (last ? 0.5f : 0); };
  return Vec2{share(alignment.ends_with("left"), alignment.ends_with("right")),
              share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Vec2 positive_or(Vec2 size, Vec2 fallback) { return size.x > 0 && size.y > 0 ? size : fallback; }

// How many tiles a side of the sheet holds.
double tiles_along(const Element& tileset, std::string_view side, float tile) {
  const float spacing = std::max(tileset.number_or("spacing", 0), 0.f);
  const double room = double{tileset.number_or(side, 0)} - tileset.number_or("margin", 0) + spacing;
  return std::clamp<double>(std::floor(room / (tile + spacing)), 0, gid_bits);
}

// Before Tiled 0.13, only the image told.
std::uint32_t count_of_tiles(const Element& tileset, Vec2 tile_size) {
  const double in_image =
      tiles_along(tileset, "imagewidth", tile_size.x) * tiles_along(tileset, "imageheight", tile_size.y);
  return static_cast<std::uint32_t>(
      std::min<double>(std::max<double>(tileset.number_or("tilecount", 0), in_image), gid_bits));
}

std::shared_ptr<const ImageFile> image_of(const Element& owner, const std::filesystem::path& file) {
  return image_file(file, owner.text("image"), owner.pair_or("imagewidth", "imageheight"),
                    colour_of(owner.text("transparentcolor")));
}

// Tiled cuts a sheet by its width, whatever columns the file states. Those of a collection are only for show.
sidle::Tileset art_of(const Element& tileset, Vec2 tile_size, const std::filesystem::path& file) {
  const double in_image = tiles_along(tileset, "imagewidth", tile_size.x);
  const float stated = tileset.has("image") ? std::max(art_number(tileset.text("columns"), 0), 0.f) : 0;
  return {.name = tileset_name(tileset.text("name")),
          .first_id = 0,
          .image = image_of(tileset, file),
          .tile_size = tile_size,
          .margin = tileset.number_or("margin", 0),
          .spacing = std::max(tileset.number_or("spacing", 0), 0.f),
          .columns = static_cast<std::uint32_t>(in_image > 0 ? in_image : stated)};
}

// A tile stands on its cell, so its height places its shapes. The tileset has only the size of its largest.
bool lacks_its_size(const Element& tile) {
  return tile.has("image") && !tile.has("imageheight") && !tile.has("height") && tile.child("objectgroup") != nullptr;
}

class TileReader {
 public:
  TileReader(const Element& tileset, Vec2 tile_size, const TilesetContext& context)
      : context_(context), reading_(context.budgets.reading) {
    const Element* const grid = tileset.child("grid");
    if (grid != nullptr && grid->text("orientation") == "isometric") {
      diamond_ = positive_or(grid->pair_or("width", "height"), tile_size);
    }
  }

  // In a collection of images a tile has a size of its own, and may use just a part of its image.
  void read(const Element& tile, TileNotes& notes, PropertyList& properties) const {
    const Vec2 image_size = positive_or(tile.pair_or("imagewidth", "imageheight"), notes.image.size);
    notes.image.size = positive_or(tile.pair_or("width", "height"), image_size);
    if (tile.has("image")) {
      notes.file = image_of(tile, context_.file);
      notes.corner_in_file = Vec2{art_number(tile.text("x"), 0), art_number(tile.text("y"), 0)};
    }
    if (!tile.type().empty()) notes.type = tile.type();
    properties.insert(properties.end(), tile.properties.begin(), tile.properties.end());
    const Element* const group = tile.child("objectgroup");
    if (group == nullptr) return;
    // Before Tiled 1.1, the group could have properties. They are the tile's, but for those that it has itself.
    if (!group->properties.empty() && reading_.corrects()) {
      properties.insert(properties.begin(), group->properties.begin(), group->properties.end());
    }
    for (const Element& object : group->children) {
      if (object.tag == "object")
        add_figure(context_.with_template(object), group->pair_or("offsetx", "offsety"), notes);
    }
  }

  void finish(TileNotes& notes, const PropertyList& properties) const {
    const PropertySources sources = {&properties, &context_.classes.defaults(notes.type, "tile")};
    notes.properties = context_.classes.as_text(sources);
    notes.marks = marks_of(marks_among(sources), notes.type, reading_);
    if (notes.marks.solid || notes.figures.empty()) return;
    notes.marks.solid =
        std::any_of(notes.figures.begin(), notes.figures.end(), [](const Figure& it) { return !it.is_passable; });
    notes.marks.reason = "collision shapes";
  }

 private:
  void add_figure(FullObject object, Vec2 offset, TileNotes& notes) const {
    std::optional<Figure> figure = figure_of(object, context_.budgets);
    if (!figure) return;
    figure->frame = shift(offset) * frame_of(object, notes.image);
    if (object.tile.id != 0 && reading_.corrects()) figure->frame = figure->frame * shift({0, -object.size.y});
    object.properties.push_back(&context_.classes.defaults(object.type, "object"));
    for (const PropertyList* list : object.properties) context_.budgets.memory.take(list->size());
    const Marks marks = marks_of(marks_among(object.properties), object.type, reading_);
    figure->is_one_way = marks.one_way == true;
    figure->is_passable = marks.solid == false;
    notes.figures.push_back(*std::move(figure));
  }

  // On an isometric grid, a square of the grid's height is the diamond at the image's foot. A shape turns after that.
  Affine frame_of(const FullObject& object, const TileImage& image) const {
    if (!diamond_ || !reading_.corrects()) return shift(object.position) * turn(object.rotation);
    const Affine projected = projection(*diamond_);
    const Vec2 top = {diamond_->x / 2, image.size.y - diamond_->y};
    return shift(top + projected.point(object.position)) * turn(object.rotation) * projected;
  }

  const TilesetContext& context_;
  Reading& reading_;
  std::optional<Vec2> diamond_;
};

// Tilesets are shared with maps of any orientation, so the notes are copies, made when they are first needed.
TileCatalogue with_diamond(TileCatalogue catalogue, Vec2 diamond, bool keeps_shapes) {
  const auto copies = std::make_shared<std::map<const TileNotes*, TileNotes>>();
  catalogue.notes = [copies, diamond, keeps_shapes, upright = catalogue.notes](std::uint32_t gid) -> const TileNotes& {
    const TileNotes& original = upright(gid);
    const auto [entry, is_new] = copies->try_emplace(&original, original);
    TileNotes& notes = entry->second;
    if (!is_new) return notes;
    notes.image.diamond = diamond;
    const auto is_passable = [](const Figure& figure) { return figure.is_passable; };
    if (!keeps_shapes && !std::all_of(notes.figures.begin(), notes.figures.end(), is_passable)) notes.figures.clear();
    return notes;
  };
  return catalogue;
}

}  // namespace

const TileNotes& Tileset::notes(std::uint32_t id) const {
  const auto found = tiles.find(id);
  return found == tiles.end() ? plain : found->second;
}

TileSource Tilesets::find(std::uint32_t gid) const {
  const auto after = by_first_gid.upper_bound(gid);
  if (after == by_first_gid.begin()) throw Refusal("no tileset holds the gid " + std::to_string(gid));
  const auto& [first_gid, tileset] = *std::prev(after);
  return {tileset.get(), gid - first_gid};
}

std::uint32_t Tilesets::gid_of(TileSource tile) const {
  const auto found = first_gids.find(tile.tileset);
  return found == first_gids.end() ? 0 : found->second + tile.id;
}

Tileset read_tileset(const Element& element, const TilesetContext& context) {
  Tileset tileset = {.object_anchor = anchor_of(element.text("objectalignment"))};
  const Element* const offset = element.child("tileoffset");
  const Vec2 tile_size = positive_or(element.pair_or("tilewidth", "tileheight"), context.map_tile_size);
  tileset.count = count_of_tiles(element, tile_size);
  tileset.art = art_of(element, tile_size, context.file);
  tileset.plain.image = {.size = tile_size,
                         .offset = offset != nullptr ? offset->pair_or("x", "y") : Vec2{},
                         .takes_cell_size = element.text("tilerendersize") == "grid",
                         .keeps_proportions = element.text("fillmode") == "preserve-aspect-fit"};
  const TileReader reader(element, tile_size, context);
  for (const Element& tile : element.children) {
    if (tile.tag != "tile") continue;
    const std::uint32_t id = tile.word("id");
    reader.read(tile, tileset.tiles.try_emplace(id, tileset.plain).first->second, tileset.properties[id]);
  }
  for (auto& [id, notes] : tileset.tiles) reader.finish(notes, tileset.properties[id]);
  if (tileset.tiles.size() > 1 && std::any_of(element.children.begin(), element.children.end(), lacks_its_size)) {
    context.warnings.push_back(printable("the tileset " + in_quotes(element.text("name")) +
                                         " does not say how large its images are, so their shapes may lie too high; "
                                         "save it anew in Tiled"));
  }
  return tileset;
}

NoteFinder notes_of(const std::shared_ptr<const Tilesets>& tilesets) {
  return [tilesets](std::uint32_t gid) -> const TileNotes& {
    const TileSource tile = tilesets->find(gid);
    return tile.tileset->notes(tile.id);
  };
}

// A collection of images may have gaps, and so ids beyond its count.
TileCatalogue catalogue_of(const std::shared_ptr<const Tilesets>& tilesets, std::uint32_t last_used_id,
                           Budgets& budgets) {
  TileCatalogue catalogue = {.notes = notes_of(tilesets)};
  if (tilesets->by_first_gid.empty()) return catalogue;
  catalogue.first_id = std::max(tilesets->by_first_gid.begin()->first, 1U);
  std::uint64_t last_id = 0;
  for (const auto& [first_gid, tileset] : tilesets->by_first_gid) {
    budgets.memory.take(tileset->tiles.size() * 2 * sizeof(std::uint32_t));
    last_id = tileset->count == 0 ? std::max(first_gid, last_used_id) : std::uint64_t{first_gid} + tileset->count - 1;
    for (const auto& entry : tileset->tiles) {
      const std::uint64_t gid = std::uint64_t{first_gid} + entry.first;
      if (gid == 0 || gid > gid_bits) continue;
      catalogue.described_ids.push_back(static_cast<std::uint32_t>(gid));
      last_id = std::max(last_id, gid);
    }
  }
  catalogue.last_id = static_cast<std::uint32_t>(std::min<std::uint64_t>(last_id, gid_bits));
  return catalogue;
}

// A cell of a collision layer means its diamond. The shape of its tile is mostly just the rectangle of the image.
TileCatalogue on_diamonds(const TileCatalogue& catalogue, Vec2 diamond) {
  TileCatalogue shaped = with_diamond(catalogue, diamond, /*keeps_shapes=*/true);
  shaped.for_solid_layer =
      std::make_shared<const TileCatalogue>(with_diamond(catalogue, diamond, /*keeps_shapes=*/false));
  return shaped;
}

}  // namespace sidle::levels
