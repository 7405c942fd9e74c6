#include "world/narrow_phase.hpp"

#include <cstdint>

#include "space/mesh_walk.hpp"
#include "world/access.hpp"
#include "world/order.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

/// Orders the findings on one mesh.
bool outranks(const Finding<3>& a, const Finding<3>& b) {
  if (a.hit.fraction == b.hit.fraction && a.depth != b.depth) return a.depth > b.depth;
  if (comes_before(a.hit, b.hit)) return true;
  return !comes_before(b.hit, a.hit) && a.hit.triangle < b.hit.triangle;
}

/// The first touch decides for the whole of a one-way mesh, so that no triangle catches what is passing through
/// another.
bool blocks(const ColliderDef3& collider, const Finding<3>& first) {
  if (!collider.one_way) return true;
  const Precise3 side = axes_of(collider.rotation).apply(precise(*collider.one_way));
  return first.depth == 0 && dot(precise(first.hit.normal), side) > least_blocking_cosine * length(side);
}

/// A probe in the space of one collider.
class Encounter {
 public:
  Encounter(Simd simd, const Collider<3>& collider, const Probe<3>& probe, float limit)
      : simd_(simd),
        collider_(collider),
        axes_(axes_of(collider.def.rotation)),
        origin_(precise(collider.def.position)),
        scale_(collider.def.scale),
        distance_(length(probe.motion)),
        limit_(limit) {
    const double shrink = 1 / scale_;
    probe_ = {.axis = {axes_.undo(probe.axis.a - origin_) * shrink, axes_.undo(probe.axis.b - origin_) * shrink},
              .radius = probe.radius * shrink,
              .motion = axes_.undo(probe.motion) * shrink,
              .magnitude = max(probe.magnitude, largest_magnitude(origin_)) * shrink,
              .forgiving = probe.forgiving};
  }

  void meet(const Sphere3& sphere) { offer(cast(probe_, Segment3{}, sphere.radius, horizon())); }

  void meet(const Capsule3& capsule) {
    offer(cast(probe_, Segment3{-half_axis(capsule), half_axis(capsule)}, capsule.radius, horizon()));
  }

  void meet(const Box3& box) { offer(cast(probe_, Cuboid{precise(box.size) * 0.5}, horizon())); }

  void meet(const Mesh& mesh) { meet(Access::tree(mesh)); }
  void meet(const HeightField& field) { meet(Access::tree(field)); }

  void meet(const MeshTree* tree) {
    if (tree == nullptr) return;
    const auto visit = [&](const Triangle& corners, std::uint32_t index) {
      const Facet facet({precise(corners[0]), precise(corners[1]), precise(corners[2])});
      offer(cast(probe_, facet, horizon()), index);
    };
    const BoxPath<3> path = path_of(probe_);
    if (probe_.is_still()) {
      for_each_triangle(simd_, *tree, path.start, visit);
    } else {
      for_each_triangle_along(simd_, *tree, path, limit_, visit);
    }
    if (best_) best_->hit.material = tree->material(best_->hit.triangle);
  }

  const std::optional<Finding<3>>& best() const { return best_; }

 private:
  /// No later impact can round to the limit and tie with it.
  double horizon() const { return limit_ * BoxPath<3>::leeway; }

  void offer(const std::optional<Impact<3>>& impact, std::uint32_t triangle = 0) {
    if (!impact) return;
    const Finding<3> found = {.hit = {{.collider = collider_.id, .tag = collider_.def.tag, .triangle = triangle},
                                      tidy(origin_ + axes_.apply(impact->point) * scale_),
                                      tidy(axes_.apply(impact->normal)),
                                      rounded_down(impact->fraction),
                                      static_cast<float>(impact->fraction * distance_)},
                              .depth = static_cast<float>(impact->depth * scale_)};
    if (best_ && !outranks(found, *best_)) return;
    best_ = found;
    limit_ = min(limit_, found.hit.fraction);
  }

  Simd simd_;
  const Collider<3>& collider_;
  Axes3 axes_;
  Precise3 origin_;
  double scale_;
  double distance_;
  float limit_;
  Probe<3> probe_;
  std::optional<Finding<3>> best_;
};

}  // namespace

Probe<3> probe_of(const Shape3& shape, const Pose3& pose, Vec3 motion) {
  const Precise3 centre = precise(pose.position);
  const auto* capsule = shape.get_if<Capsule3>();
  const double radius = capsule != nullptr ? capsule->radius : shape.get_if<Sphere3>()->radius;
  const Precise3 half = capsule != nullptr ? axes_of(pose.rotation).apply(half_axis(*capsule)) : Precise3{};
  return {.axis = {centre - half, centre + half},
          .radius = radius,
          .motion = precise(motion),
          .magnitude = largest_magnitude(centre) + largest_magnitude(half) + radius};
}

BoxPath<3> path_of(const Probe<3>& probe) {
  const auto& [a, b] = probe.axis;
  const double margin = probe.radius + float_rounding * probe.magnitude;
  const Bounds3 start = bounds_around((a + b) * 0.5, magnitudes(b - a) * 0.5 + Precise3{margin, margin, margin});
  return {start, rounded(probe.motion), probe.is_ray()};
}

std::optional<Finding<3>> first_hit(const Collider<3>& collider, const Probe<3>& probe, const Search& search) {
  Encounter encounter(search.simd, collider, probe, search.limit);
  collider.def.shape.visit([&](const auto& kind) { encounter.meet(kind); });
  const std::optional<Finding<3>>& best = encounter.best();
  return best && blocks(collider.def, *best) ? best : std::nullopt;
}

}  // namespace sidle::detail
