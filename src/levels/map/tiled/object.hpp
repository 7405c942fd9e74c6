// Tiled's objects, in a layer or among the shapes of a tile.
#pragma once

#include <optional>
#include <string_view>

#include "levels/map/draft.hpp"
#include "levels/map/tiled/element.hpp"

namespace sidle::levels {

struct Tilesets;

/// An object with what its template gives it. It points into their elements.
struct FullObject {
  std::string_view name = {};
  std::string_view type = {};
  Vec2 position = {};
  Vec2 size = {};
  float rotation = 0;
  float opacity = 1;
  bool is_visible = true;
  std::optional<Figure> figure = Figure();  ///< Without its size. A point and a text have none.
  PropertySources properties = {};
  Tile tile = {};                      ///< Empty if it is no tile object.
  const Tilesets* tilesets = nullptr;  ///< Those of the file that gave the tile.
};

/// `base` is the object of its template, or an empty one. `tilesets` are those of the element's file.
FullObject object_of(const Element& element, const FullObject& base, const Tilesets* tilesets, Budgets& budgets);

/// Before its position and rotation. It has none if it is a mere point.
std::optional<Figure> figure_of(const FullObject& object, Budgets& budgets);

}  // namespace sidle::levels
