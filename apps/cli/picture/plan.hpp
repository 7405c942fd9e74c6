// The picture of a 2D level, with +x to the right and +y down the page.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <sidle/collider.hpp>
#include <sidle/isometric.hpp>

#include "picture/paths.hpp"
#include "picture/platform_marks.hpp"

namespace sidle::cli {

/// A point with a name, such as a spawn.
struct Landmark {
  Vec2 position = {};
  std::string name = {};
};

/// What to draw, in world units, which the scale bar calls pixels. The texts may hold any bytes.
struct Plan {
  std::string title = {};
  std::string facts = {};  ///< One line under the title.
  std::span<const ColliderDef2> colliders = {};
  Bounds2 bounds = {};                  ///< What lies outside is cut off.
  std::span<const Path<2>> paths = {};  ///< None may be empty.
  std::span<const Landmark> landmarks = {};
  PlatformMarks<2> platforms = {};
  std::optional<Isometric> isometric = {};  ///< If set, all is drawn as it lies on the screen.
};

/// The text of an SVG file.
std::string draw_plan(const Plan& plan);

}  // namespace sidle::cli
