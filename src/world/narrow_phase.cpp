#include "world/narrow_phase.hpp"

#include <cstdint>

#include "space/mesh_walk.hpp"
#include "world/access.hpp"
#include "world/order.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

/// Orders the hits on one mesh.
bool outranks(const CastHit<3>& a, const CastHit<3>& b) {
  if (a.hit.fraction == b.hit.fraction && a.depth != b.depth) return a.depth > b.depth;
  if (comes_before(a.hit, b.hit)) return true;
  return !comes_before(b.hit, a.hit) && a.hit.triangle < b.hit.triangle;
}

/// The first touch decides for the whole of a one-way mesh, so that no triangle catches what is passing through
/// another.
bool blocks(const ColliderDef3& collider, const CastHit<3>& first) {
  if (!collider.one_way) return true;
  const DVec3 side = axes_of(collider.rotation).apply(precise(*collider.one_way));
  return first.depth == 0 && dot(precise(first.hit.normal), side) > least_blocking_cosine * length(side);
}

/// A cast shape in the space of one collider.
class Encounter {
 public:
  Encounter(Simd simd, const Collider<3>& collider, const CastShape<3>& cast_shape, float limit)
      : simd_(simd),
        collider_(collider),
        axes_(axes_of(collider.def.rotation)),
        origin_(precise(collider.def.position)),
        scale_(collider.def.scale),
        distance_(length(cast_shape.motion)),
        limit_(limit) {
    const double shrink = 1 / scale_;
    cast_shape_ = {
        .axis = {axes_.undo(cast_shape.axis.a - origin_) * shrink, axes_.undo(cast_shape.axis.b - origin_) * shrink},
        .radius = cast_shape.radius * shrink,
        .motion = axes_.undo(cast_shape.motion) * shrink,
        .magnitude = max(cast_shape.magnitude, largest_magnitude(origin_)) * shrink,
        .forgiving = cast_shape.forgiving};
  }

  void meet(const Sphere3& sphere) { offer(cast(cast_shape_, Segment3{}, sphere.radius, horizon())); }

  void meet(const Capsule3& capsule) {
    offer(cast(cast_shape_, Segment3{-half_axis(capsule), half_axis(capsule)}, capsule.radius, horizon()));
  }

  void meet(const Box3& box) { offer(cast(cast_shape_, Cuboid{precise(box.size) * 0.5}, horizon())); }

  void meet(const Mesh& mesh) { meet(Access::tree(mesh)); }
  void meet(const HeightField& field) { meet(Access::tree(field)); }

  void meet(const MeshTree* tree) {
    if (tree == nullptr) return;
    const auto visit = [&](const Triangle& corners, std::uint32_t index) {
      const Facet facet({precise(corners[0]), precise(corners[1]), precise(corners[2])});
      offer(cast(cast_shape_, facet, horizon()), index);
    };
    const BoxPath<3> path = path_of(cast_shape_);
    if (cast_shape_.is_still()) {
      for_each_triangle(simd_, *tree, path.start, visit);
    } else {
      for_each_triangle_along(simd_, *tree, path, limit_, visit);
    }
    if (best_) best_->hit.material = tree->material(best_->hit.triangle);
  }

  const std::optional<CastHit<3>>& best() const { return best_; }

 private:
  /// No later impact can round to the limit and tie with it.
  double horizon() const { return limit_ * BoxPath<3>::leeway; }

  void offer(const std::optional<Impact<3>>& impact, std::uint32_t triangle = 0) {
    if (!impact) return;
    const CastHit<3> found = {.hit = {{.collider = collider_.id, .tag = collider_.def.tag, .triangle = triangle},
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
  DVec3 origin_;
  double scale_;
  double distance_;
  float limit_;
  CastShape<3> cast_shape_;
  std::optional<CastHit<3>> best_;
};

}  // namespace

CastShape<3> cast_shape_of(const Shape3& shape, const Pose3& pose, Vec3 motion) {
  const DVec3 centre = precise(pose.position);
  const auto* capsule = shape.get_if<Capsule3>();
  const double radius = capsule != nullptr ? capsule->radius : shape.get_if<Sphere3>()->radius;
  const DVec3 half = capsule != nullptr ? axes_of(pose.rotation).apply(half_axis(*capsule)) : DVec3{};
  return {.axis = {centre - half, centre + half},
          .radius = radius,
          .motion = precise(motion),
          .magnitude = largest_magnitude(centre) + largest_magnitude(half) + radius};
}

BoxPath<3> path_of(const CastShape<3>& cast_shape) {
  const auto& [a, b] = cast_shape.axis;
  const double margin = cast_shape.radius + float_rounding * cast_shape.magnitude;
  const Bounds3 start = bounds_around((a + b) * 0.5, magnitudes(b - a) * 0.5 + DVec3{margin, margin, margin});
  return {start, rounded(cast_shape.motion), cast_shape.is_ray()};
}

std::optional<CastHit<3>> first_hit(const Collider<3>& collider, const CastShape<3>& cast_shape, const Search& search) {
  Encounter encounter(search.simd, collider, cast_shape, search.limit);
  collider.def.shape.visit([&](const auto& kind) { encounter.meet(kind); });
  const std::optional<CastHit<3>>& best = encounter.best();
  return best && blocks(collider.def, *best) ? best : std::nullopt;
}

}  // namespace sidle::detail
