#include "levels/map/tiled/tileset.hpp"

#include "levels/map/conventions.hpp"
#include "levels/map/tiled/number_list.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

std::vector<Vec2> points_of(const Element& outline) {
  return within(outline.place, [&] {
    std::vector<Vec2> points;
    for (NumberList list(outline.text("points")); !list.empty();) {
      if (points.size() == max_outline_points) {
        throw Refusal("there are more points than the limit of " + std::to_string(max_outline_points));
      }
      points.push_back({as_coordinate(list.take()), as_coordinate(list.take())});
    }
    return points;
  });
}

Vec2 anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [](bool first, bool last) { return 0.5f - (first ? 0.5f : 0) + (last ? 0.5f : 0); };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Vec2 positive_or(Vec2 size, Vec2 fallback) { return size.x > 0 && size.y > 0 ? size : fallback; }

void read_figures(const Element& group, std::vector<Figure>& figures) {
  const Affine group_frame = shift(group.pair_or("offsetx", "offsety"));
  for (const Element& object : group.children) {
    std::optional<Figure> figure = object.tag == "object" ? figure_of(object) : std::nullopt;
    if (!figure) continue;
    figure->frame = group_frame * frame_of(object) * figure->frame;
    figure->is_one_way = marks_one_way(object.type(), object.properties);
    figures.push_back(*std::move(figure));
  }
}

// In a collection of images a tile has a size of its own, and may use just a part of its image.
void read_tile(const Element& tile, TileNotes& notes) {
  const Vec2 image_size = positive_or(tile.pair_or("imagewidth", "imageheight"), notes.image.size);
  notes.image.size = positive_or(tile.pair_or("width", "height"), image_size);
  if (!tile.type().empty()) notes.type = tile.type();
  notes.properties.insert(tile.properties.begin(), tile.properties.end());
  if (const Element* group = tile.child("objectgroup")) read_figures(*group, notes.figures);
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

Tileset read_tileset(const Element& element, Vec2 map_tile_size) {
  Tileset tileset = {.object_anchor = anchor_of(element.text("objectalignment"))};
  const Element* const offset = element.child("tileoffset");
  tileset.plain.image = {.size = positive_or(element.pair_or("tilewidth", "tileheight"), map_tile_size),
                         .offset = offset != nullptr ? offset->pair_or("x", "y") : Vec2{},
                         .takes_cell_size = element.text("tilerendersize") == "grid",
                         .keeps_proportions = element.text("fillmode") == "preserve-aspect-fit"};
  for (const Element& tile : element.children) {
    if (tile.tag == "tile") read_tile(tile, tileset.tiles.try_emplace(tile.word("id"), tileset.plain).first->second);
  }
  return tileset;
}

std::optional<Figure> figure_of(const Element& object) {
  if (object.child("point") != nullptr || object.child("text") != nullptr) return std::nullopt;
  if (const Element* line = object.child("polygon"))
    return Figure{.kind = Figure::Kind::polygon, .points = points_of(*line)};
  if (const Element* line = object.child("polyline"))
    return Figure{.kind = Figure::Kind::polyline, .points = points_of(*line)};
  Figure figure = {.size = object.pair_or("width", "height")};
  if (figure.size == Vec2{}) return std::nullopt;
  if (object.child("ellipse") != nullptr) figure.kind = Figure::Kind::ellipse;
  if (object.child("capsule") != nullptr) figure.kind = Figure::Kind::capsule;
  return figure;
}

Affine frame_of(const Element& object) {
  return shift(object.pair_or("x", "y")) * turn(object.number_or("rotation", 0));
}

}  // namespace sidle::levels
