#include "world/placement.hpp"

namespace sidle::detail {
namespace {

/// A box with rounded edges that holds a shape.
struct Hull {
  Precise3 centre = {};
  Precise3 half_size = {};
  double radius = 0;
};

Hull hull_of(const Sphere3& sphere) { return {.radius = sphere.radius}; }
Hull hull_of(const Capsule3& capsule) { return {.half_size = half_axis(capsule), .radius = capsule.radius}; }
Hull hull_of(const Box3& box) { return {.half_size = precise(box.size) * 0.5}; }

Hull hull_of(const Mesh& mesh) {
  const Precise3 low = precise(mesh.bounds().min);
  const Precise3 high = precise(mesh.bounds().max);
  return {.centre = (low + high) * 0.5, .half_size = (high - low) * 0.5};
}

}  // namespace

Bounds3 world_bounds(const ColliderDef3& collider) {
  const Hull hull = collider.shape.visit([](const auto& kind) { return hull_of(kind); });
  const Axes3 axes = axes_of(collider.rotation);
  const Axes3 spread = {magnitudes(axes.x), magnitudes(axes.y), magnitudes(axes.z)};
  const Precise3 half_size = spread.apply(hull.half_size) + Precise3{1, 1, 1} * hull.radius;
  return bounds_around(precise(collider.position) + axes.apply(hull.centre) * collider.scale,
                       half_size * collider.scale);
}

}  // namespace sidle::detail
