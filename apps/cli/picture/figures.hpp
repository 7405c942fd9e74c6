// The outlines of 2D colliders as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sidle/collider.hpp>

#include "picture/image.hpp"

namespace sidle::cli {

inline constexpr Colour solid_colour{150, 158, 170};
inline constexpr Colour one_way_colour{196, 132, 0};
inline constexpr Colour trigger_colour{150, 200, 235};

/// From world units to the pixels of a picture.
struct View {
  Bounds2 bounds = {};
  float pixels_per_unit = 1;

  Vec2 pixel_of(Vec2 point) const { return (point - bounds.min) * pixels_per_unit; }
  Vec2 size() const { return pixel_of(bounds.max); }
};

/// The outline of any shape but a tile grid.
struct Figure {
  std::vector<Vec2> points = {};
  bool closed = true;
  std::optional<Vec2> one_way = {};
  bool trigger = false;
};

/// The collider where it lies, in world units.
Figure figure_of(const ColliderDef2& collider);

/// The figure is in pixels. Each edge from which a one-way figure blocks is marked, with a tick on its free side.
std::string draw_figure(const Figure& figure);

}  // namespace sidle::cli
