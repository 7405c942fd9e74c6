#include "levels/map/art/isometric.hpp"

#include "geometry/float_mode.hpp"

namespace sidle {

Vec2 Isometric::to_screen(Vec2 point) const {
  const detail::StandardFloatMode mode;
  return levels::projection(tile_size).direction(point) + origin;
}

Vec2 Isometric::from_screen(Vec2 point) const {
  const detail::StandardFloatMode mode;
  return levels::unprojection(tile_size).direction(point - origin);
}

Vec2 Isometric::direction_to_screen(Vec2 direction) const { return Isometric{tile_size}.to_screen(direction); }

Vec2 Isometric::direction_from_screen(Vec2 direction) const { return Isometric{tile_size}.from_screen(direction); }

}  // namespace sidle
