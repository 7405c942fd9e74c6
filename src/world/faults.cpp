#include "world/faults.hpp"

#include "geometry/bounds.hpp"
#include "geometry/convex.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

template <int D>
const char* fault_of_collider(const ColliderDef<D>& collider) {
  if (const char* fault = fault_of(collider.shape)) return fault;
  if (const char* fault = fault_of(Pose<D>(collider.position, collider.rotation))) return fault;
  if (const char* fault = fault_of_one_way(collider.one_way)) return fault;
  if (!is_sane(collider.surface_velocity)) return "the surface velocity is NaN or beyond 1e12";
  if (collider.floor < 0) return "the floor is negative";
  if (!(collider.scale >= 1 / max_magnitude && is_sane(collider.scale))) return "the scale is not from 1e-12 to 1e12";
  return holds(everywhere<D>, world_bounds(collider)) ? nullptr : "the scale makes the shape reach beyond 1e12";
}

}  // namespace

const char* fault_of(const ColliderDef2& collider) {
  if (const char* fault = fault_of_collider(collider)) return fault;
  if (collider.shape.get_if<TileGrid>() == nullptr) return nullptr;
  if (!is_identity(collider.rotation)) return "a tile grid cannot be turned";
  return collider.scale == 1 ? nullptr : "a tile grid cannot be scaled; give it another tile size";
}

const char* fault_of(const ColliderDef3& collider) { return fault_of_collider(collider); }

const char* fault_of_query_shape(const Shape2& shape) {
  if (is_primitive(shape)) return fault_of(shape);
  const auto* polygon = shape.get_if<Polygon2>();
  if (polygon == nullptr) return "the shape must be a box, a circle, a capsule or a convex polygon";
  if (polygon->points().empty()) return "the polygon has no points";
  static_assert(Hull::max_corners == 64);
  if (polygon->points().size() > Hull::max_corners) return "the polygon has more than 64 points";
  return fills_its_hull(polygon->points()) ? nullptr : "the polygon is concave; split it into convex ones";
}

const char* fault_of_query_shape(const Shape3& shape) {
  if (shape.get_if<Mesh>() != nullptr) return "the shape is a mesh, but must be a box, a sphere or a capsule";
  if (shape.get_if<HeightField>() != nullptr)
    return "the shape is a height field, but must be a box, a sphere or a capsule";
  return fault_of(shape);
}

}  // namespace sidle::detail
