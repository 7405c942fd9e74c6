#include "world/placement.hpp"

#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "space/outline_data.hpp"

namespace sidle::detail {
namespace {

/// A box with rounded edges that holds a shape.
struct RoundedCuboid {
  DVec3 centre = {};
  DVec3 half_size = {};
  double radius = 0;
};

RoundedCuboid cuboid_around(const Sphere3& sphere) { return {.radius = sphere.radius}; }
RoundedCuboid cuboid_around(const Capsule3& capsule) {
  return {.half_size = half_axis(capsule), .radius = capsule.radius};
}
RoundedCuboid cuboid_around(const Box3& box) { return {.half_size = precise(box.size) * 0.5}; }

RoundedCuboid cuboid_around(const Bounds3& bounds) {
  const DVec3 low = precise(bounds.min);
  const DVec3 high = precise(bounds.max);
  return {.centre = (low + high) * 0.5, .half_size = (high - low) * 0.5};
}

RoundedCuboid cuboid_around(const Mesh& mesh) { return cuboid_around(mesh.bounds()); }
RoundedCuboid cuboid_around(const HeightField& field) { return cuboid_around(field.bounds()); }

template <class Primitive>
Convex cover_of(const Primitive& primitive) {
  return convex_of(primitive);
}

Convex cover_of(const OutlineData* outline) {
  if (outline == nullptr) return box_between({}, {});
  return box_between(precise(outline->bounds.min), precise(outline->bounds.max));
}

Convex cover_of(const Polygon2& polygon) { return cover_of(Access::outline(polygon)); }
Convex cover_of(const Polyline2& polyline) { return cover_of(Access::outline(polyline)); }

Convex cover_of(const TileGrid& tiles) {
  const GridData* grid = Access::grid(tiles);
  if (grid == nullptr) return box_between({}, {});
  const DVec2 overhang = corner_of(grid->overhang, grid->tile_size);
  return box_between(-overhang, corner_of({grid->width, grid->height}, grid->tile_size) + overhang);
}

}  // namespace

Bounds2 world_bounds(const ColliderDef2& collider) {
  const auto* grid = collider.shape.get_if<TileGrid>();
  return grid != nullptr && grid->solid_outside() ? everywhere<2> : bounds_without_outside(collider);
}

Bounds2 bounds_without_outside(const ColliderDef2& collider) {
  // Most moving platforms are such a box, and it comes to the same bits without its corners.
  const auto* box = collider.shape.get_if<Box2>();
  if (box != nullptr && is_identity(collider.rotation) && collider.scale == 1)
    return bounds_around(precise(collider.position), precise(box->size) * 0.5);
  const Convex cover = turned(collider.shape.visit([](const auto& kind) { return cover_of(kind); }),
                              axes_of(collider.rotation), collider.scale);
  return bounds_around(precise(collider.position) + (cover.low + cover.high) * 0.5,
                       (cover.high - cover.low) * 0.5 + DVec2{cover.radius, cover.radius});
}

Bounds3 world_bounds(const ColliderDef3& collider) {
  const RoundedCuboid around = collider.shape.visit([](const auto& kind) { return cuboid_around(kind); });
  const Axes3 axes = axes_of(collider.rotation);
  const DVec3 half_size = turned_half_size(axes, around.half_size) + DVec3{1, 1, 1} * around.radius;
  return bounds_around(precise(collider.position) + axes.apply(around.centre) * collider.scale,
                       half_size * collider.scale);
}

}  // namespace sidle::detail
