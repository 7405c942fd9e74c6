#include "levels/map/tiled/object.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "levels/map/gid.hpp"
#include "levels/map/tiled/number_list.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr std::array<std::string_view, 6> shape_tags = {"polygon", "polyline", "ellipse", "capsule", "point", "text"};
// So a shape pays for itself, however it is written.
constexpr std::size_t bytes_of_a_point = 12;
constexpr std::size_t bytes_of_an_ellipse = 16 * bytes_of_a_point;

std::vector<Vec2> points_of(const Element& outline, Budgets& budgets) {
  return within(outline.place, [&] {
    std::vector<Vec2> points;
    for (NumberList list(outline.text("points")); !list.empty();) {
      if (points.size() == max_outline_points) {
        throw Refusal("there are more points than the limit of " + std::to_string(max_outline_points));
      }
      points.push_back({as_coordinate(list.take()), as_coordinate(list.take())});
    }
    budgets.earn(points.size() * bytes_of_a_point);
    return points;
  });
}

// Of several shapes, the last counts.
const Element* shape_in(const Element& object) {
  const auto found = std::find_if(object.children.rbegin(), object.children.rend(), [](const Element& child) {
    return std::find(shape_tags.begin(), shape_tags.end(), child.tag) != shape_tags.end();
  });
  return found == object.children.rend() ? nullptr : &*found;
}

std::optional<Figure> figure_of_shape(const Element& shape, Budgets& budgets) {
  if (shape.tag == "point" || shape.tag == "text") return std::nullopt;
  if (shape.tag == "ellipse" || shape.tag == "capsule") {
    budgets.earn(bytes_of_an_ellipse);
    return Figure{.kind = shape.tag == "ellipse" ? Figure::Kind::ellipse : Figure::Kind::capsule};
  }
  return Figure{.kind = shape.tag == "polygon" ? Figure::Kind::polygon : Figure::Kind::polyline,
                .points = points_of(shape, budgets)};
}

// An instance has a size of its own only if it gives both sides.
Vec2 size_of_instance(const Element& instance, Vec2 base, Reading& reading) {
  const Vec2 own = instance.pair_or("width", "height");
  const Vec2 side_by_side = instance.pair_or("width", "height", base);
  return (own.x > 0 && own.y > 0) || (side_by_side != base && !reading.corrects()) ? side_by_side : base;
}

}  // namespace

FullObject object_of(const Element& element, const FullObject& base, const Tilesets* tilesets, Budgets& budgets) {
  const bool is_instance = !base.properties.empty();
  FullObject full = {
      .name = element.text("name").empty() ? base.name : element.text("name"),
      .type = element.type().empty() ? base.type : element.type(),
      .position = element.pair_or("x", "y", base.position),
      .size = is_instance ? size_of_instance(element, base.size, budgets.reading) : element.pair_or("width", "height"),
      .rotation = element.number_or("rotation", base.rotation),
      .opacity = element.opacity_or(base.opacity),
      .is_visible = element.flag_or("visible", base.is_visible),
      .properties = {&element.properties},
      .tile = element.has("gid") ? tile_of(element.word("gid")) : Tile{},
      .tilesets = tilesets};
  // A template has no place in the map.
  if (full.position != element.pair_or("x", "y") && budgets.reading.corrects())
    full.position = element.pair_or("x", "y");
  full.properties.insert(full.properties.end(), base.properties.begin(), base.properties.end());
  if (full.tile.id == 0) {
    full.tile = base.tile;
    full.tilesets = base.tilesets;
  }
  const Element* const shape = shape_in(element);
  if (shape == nullptr && base.figure) budgets.memory.take(base.figure->points.size() * sizeof(Vec2));
  full.figure = shape == nullptr ? base.figure : figure_of_shape(*shape, budgets);
  return full;
}

std::optional<Figure> figure_of(const FullObject& object, Budgets& budgets) {
  std::optional<Figure> figure = object.figure;
  if (!figure) return std::nullopt;
  if (figure->kind != Figure::Kind::polygon && figure->kind != Figure::Kind::polyline) {
    figure->size = object.size;
    return object.size == Vec2{} ? std::nullopt : figure;
  }
  const std::vector<Vec2>& points = figure->points;
  const bool is_dot = std::adjacent_find(points.begin(), points.end(), std::not_equal_to()) == points.end();
  return is_dot && budgets.reading.corrects() ? std::nullopt : figure;
}

}  // namespace sidle::levels
