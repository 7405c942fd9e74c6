#include "world/narrow_phase.hpp"

#include <cstdint>
#include <tuple>

#include "space/mesh_walk.hpp"
#include "world/access.hpp"
#include "world/mesh_inside.hpp"
#include "world/order.hpp"
#include "world/placement.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// Orders the hits on one mesh.
bool outranks(const CastHit<3>& a, const CastHit<3>& b) {
  if (a.hit.fraction == b.hit.fraction && a.depth != b.depth) return a.depth > b.depth;
  if (comes_before(a.hit, b.hit)) return true;
  return !comes_before(b.hit, a.hit) && a.hit.triangle < b.hit.triangle;
}

/// Whether a side with this normal, in the world, blocks.
bool blocks(const ColliderDef3& collider, DVec3 normal) {
  if (!collider.one_way) return true;
  const DVec3 side = axes_of(collider.rotation).apply(precise(*collider.one_way));
  return dot(normal, side) > least_blocking_cosine * length(side);
}

/// The first touch decides for the whole of a one-way mesh, so that no triangle catches what is passing through
/// another.
bool blocks(const ColliderDef3& collider, const CastHit<3>& first) {
  return !collider.one_way || (first.depth == 0 && blocks(collider, precise(first.hit.normal)));
}

CastShape<3> placed(const TurnedCuboid& box, Vec3 position, Vec3 motion) {
  const DVec3 centre = precise(position);
  return {.axis = {centre, centre},
          .motion = precise(motion),
          .magnitude = largest_magnitude(centre) + largest_magnitude(box.half_size),
          .box = box.half_size != DVec3{} ? std::optional(box) : std::nullopt};
}

CastShape<3> placed(DVec3 half_axis, double radius, Vec3 position, Vec3 motion) {
  const DVec3 centre = precise(position);
  return {.axis = {centre - half_axis, centre + half_axis},
          .radius = radius,
          .motion = precise(motion),
          .magnitude = largest_magnitude(centre) + largest_magnitude(half_axis) + radius};
}

Segment3 axis_of(const Capsule3& capsule) { return {-half_axis(capsule), half_axis(capsule)}; }
Cuboid cuboid_of(const Box3& box) { return {precise(box.size) * 0.5}; }

/// A cast shape in the space of one collider.
class Encounter {
 public:
  Encounter(const Collider<3>& collider, const CastShape<3>& cast_shape, const Search& search,
            const Neighbours<3>* neighbours)
      : search_(search),
        neighbours_(neighbours),
        collider_(collider),
        is_turned_(!is_identity(collider.def.rotation)),
        axes_(is_turned_ ? axes_of(collider.def.rotation) : Axes3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}),
        origin_(precise(collider.def.position)),
        scale_(collider.def.scale),
        distance_(length(cast_shape.motion)),
        limit_(search.limit),
        progress_{search.limit * BoxPath<3>::leeway},
        cast_shape_(in_own_space(cast_shape)) {}

  void meet(const Sphere3& sphere) { offer(cast(cast_shape_, Segment3{}, sphere.radius, progress_)); }

  void meet(const Capsule3& capsule) { offer(cast(cast_shape_, axis_of(capsule), capsule.radius, progress_)); }

  void meet(const Box3& box) {
    const std::optional<Impact<3>> impact = cast(cast_shape_, cuboid_of(box), progress_);
    if (impact && impact->depth == 0 && cast_shape_.is_ray()) return enter(cuboid_of(box), *impact);
    offer(impact);
  }

  void meet(const Mesh& mesh) {
    const MeshTree* tree = Access::tree(mesh);
    meet(tree);
    if (collider_.def.trigger && !collider_.def.one_way && tree != nullptr) meet_inside(*tree);
  }

  void meet(const HeightField& field) { meet(Access::tree(field)); }

  void meet(const MeshTree* tree) {
    if (tree == nullptr) return;
    const auto visit = [&](const Triangle& corners, std::uint32_t index) {
      if (best_ && search_.any_will_do && !collider_.def.one_way) return;
      const Facet facet({precise(corners[0]), precise(corners[1]), precise(corners[2])});
      if (const std::optional<Impact<3>> impact = cast(cast_shape_, facet, progress_)) offer(impact, index);
    };
    const BoxPath<3> path = path_of(cast_shape_);
    if (cast_shape_.is_still()) {
      for_each_triangle(search_.simd, *tree, path.start, visit);
    } else {
      for_each_triangle_along(search_.simd, *tree, path, limit_, visit);
    }
    if (!best_) return;
    best_->hit.material = tree->material(best_->hit.triangle);
    if (best_->depth > 0 && search_.effort > 0 && !collider_.def.one_way) lead_out(*tree);
  }

  /// In world units, for a cast shape whose motion is as long as the collider's scale.
  std::optional<double> distance_out(const Sphere3& sphere) const {
    return exit_distance(cast_shape_, Segment3{}, sphere.radius) * scale_;
  }
  std::optional<double> distance_out(const Capsule3& capsule) const {
    return exit_distance(cast_shape_, axis_of(capsule), capsule.radius) * scale_;
  }
  std::optional<double> distance_out(const Box3& box) const {
    return exit_distance(cast_shape_, cuboid_of(box)) * scale_;
  }
  std::optional<double> distance_out(const Mesh& mesh) const { return distance_out(Access::tree(mesh)); }
  std::optional<double> distance_out(const HeightField& field) const { return distance_out(Access::tree(field)); }

  std::optional<double> distance_out(const MeshTree* tree) const {
    const std::optional<double> distance = tree == nullptr ? 0 : detail::distance_out(search_.simd, *tree, cast_shape_);
    return distance ? std::optional(*distance * scale_) : std::nullopt;
  }

  const std::optional<CastHit<3>>& best() const { return best_; }
  bool forgave() const { return progress_.forgave; }

 private:
  DVec3 turned_in(DVec3 v) const { return is_turned_ ? axes_.undo(v) : v; }
  DVec3 turned_out(DVec3 v) const { return is_turned_ ? axes_.apply(v) : v; }

  CastShape<3> in_own_space(const CastShape<3>& cast_shape) const {
    const double shrink = 1 / scale_;
    CastShape<3> own = {
        .axis = {turned_in(cast_shape.axis.a - origin_) * shrink, turned_in(cast_shape.axis.b - origin_) * shrink},
        .radius = cast_shape.radius * shrink,
        .motion = turned_in(cast_shape.motion) * shrink,
        .magnitude = max(cast_shape.magnitude, largest_magnitude(origin_)) * shrink,
        .forgiving = cast_shape.forgiving};
    if (const std::optional<TurnedCuboid>& box = cast_shape.box)
      own.box = {{turned_in(box->axes.x), turned_in(box->axes.y), turned_in(box->axes.z)}, box->half_size * shrink};
    return own;
  }

  DVec3 in_world(DVec3 point) const { return origin_ + turned_out(point) * scale_; }

  /// A ray that meets an edge of a box enters by a face that blocks, and that no neighbour covers.
  void enter(const Cuboid& box, Impact<3> impact) {
    const Slack slack = slack_of(cast_shape_);
    const double size = largest_magnitude(box.half_size);
    const DVec3 beyond = magnitudes(impact.point) - box.half_size;
    const auto is_met = [&](int axis) { return beyond[axis] >= -slack.at(impact.fraction) - float_rounding * size; };
    if ((is_met(0) ? 1 : 0) + (is_met(1) ? 1 : 0) + (is_met(2) ? 1 : 0) < 2) return offer(impact);

    std::optional<std::tuple<bool, bool, double>> best;  // it blocks, it is exposed, and how far out the ray is
    bool grazes = false;
    for (const int axis : {1, 0, 2}) {
      if (!is_met(axis)) continue;
      DVec3 normal;
      normal[axis] = impact.point[axis] < 0 ? -1 : 1;
      if (-dot(normal, cast_shape_.motion) <= slack.growth) {
        grazes = true;
        continue;
      }
      const std::tuple rank(blocks(collider_.def, turned_out(normal)), !is_seam(box, impact.point, axis), beyond[axis]);
      if (best && rank <= *best) continue;
      best = rank;
      impact.normal = normal;
    }
    const bool is_on_seam = best && !std::get<1>(*best);
    if (is_on_seam && grazes) return;
    offer(impact);
    best_->is_on_seam = is_on_seam;
  }

  /// Whether another collider covers the face across `axis`, next to a point on its border.
  bool is_seam(const Cuboid& box, DVec3 point, int axis) const {
    if (neighbours_ == nullptr) return false;
    const double margin = seam_margin(cast_shape_.magnitude + largest_magnitude(box.half_size));
    for (int i = 0; i < 3; ++i) {
      const double half = box.half_size[i];
      const double place = i == axis ? half + margin : min(abs(point[i]), max(half - 2 * margin, 0.));
      point[i] = point[i] < 0 ? -place : place;
    }
    return neighbours_->cover(in_world(point));
  }

  /// Turns the way out of the deepest triangle into that of the whole mesh.
  void lead_out(const MeshTree& tree) {
    const auto out = way_out(search_.simd, tree, cast_shape_, best_impact_, search_.effort);
    if (!out) return;
    best_->hit.point = tidy(in_world(out->point));
    best_->hit.normal = tidy(turned_out(out->normal));
    best_->depth = static_cast<float>(out->depth * scale_);
    best_impact_ = *out;
  }

  /// After the surface of a trigger: what it encloses overlaps it too, and no way out ends in there.
  void meet_inside(const MeshTree& tree) {
    if (best_ && search_.any_will_do) return;
    const bool overlaps = best_ && best_->depth > 0;
    const DVec3 freed = position_of(cast_shape_) + (overlaps ? best_impact_.normal * best_impact_.depth : DVec3{});
    if (!encloses(search_.simd, tree, freed)) return;
    if (search_.any_will_do && !cast_shape_.is_ray()) return offer(Impact<3>{.depth = cast_shape_.thickness()});
    const std::optional<MeshExit> exit = exit_from_inside(search_.simd, tree, cast_shape_);
    if (!exit) return;
    best_.reset();
    offer(exit->impact, exit->triangle);
    best_->hit.material = tree.material(exit->triangle);
  }

  void offer(const std::optional<Impact<3>>& impact, std::uint32_t triangle = 0) {
    if (!impact) return;
    const CastHit<3> found = {.hit = {{.collider = collider_.id, .tag = collider_.def.tag, .triangle = triangle},
                                      tidy(in_world(impact->point)),
                                      tidy(turned_out(impact->normal)),
                                      rounded_down(impact->fraction),
                                      static_cast<float>(impact->fraction * distance_)},
                              .depth = static_cast<float>(impact->depth * scale_)};
    if (best_ && !outranks(found, *best_)) return;
    best_ = found;
    best_impact_ = *impact;
    limit_ = min(limit_, found.hit.fraction);
    // No later impact can round to the limit and tie with it.
    progress_.limit = limit_ * BoxPath<3>::leeway;
  }

  const Search& search_;
  const Neighbours<3>* neighbours_;
  const Collider<3>& collider_;
  bool is_turned_;  // most colliders are not, and save the products
  Axes3 axes_;
  DVec3 origin_;
  double scale_;
  double distance_;
  float limit_;
  CastProgress progress_;
  CastShape<3> cast_shape_;
  std::optional<CastHit<3>> best_;
  Impact<3> best_impact_;
};

}  // namespace

CastShape<3> cast_shape_of(const Shape3& shape, const Pose3& pose, Vec3 motion) {
  if (const auto* box = shape.get_if<Box3>())
    return placed({axes_of(pose.rotation), cuboid_of(*box).half_size}, pose.position, motion);
  const auto* capsule = shape.get_if<Capsule3>();
  const double radius = capsule != nullptr ? capsule->radius : shape.get_if<Sphere3>()->radius;
  const DVec3 half = capsule != nullptr ? axes_of(pose.rotation).apply(half_axis(*capsule)) : DVec3{};
  return placed(half, radius, pose.position, motion);
}

CastShape<3> stopped_at(const CastShape<3>& cast_shape, float fraction) {
  const Vec3 stop = rounded(position_of(cast_shape)) + rounded(cast_shape.motion) * fraction;
  if (cast_shape.box) return placed(*cast_shape.box, stop, {});
  return placed((cast_shape.axis.b - cast_shape.axis.a) * 0.5, cast_shape.radius, stop, {});
}

CastShape<3> moved_to(const CastShape<3>& cast_shape, DVec3 position) {
  CastShape<3> moved = cast_shape;
  moved.shift(position);
  moved.magnitude += largest_magnitude(position);
  return moved;
}

BoxPath<3> path_of(const CastShape<3>& cast_shape) {
  const auto& [a, b] = cast_shape.axis;
  const double margin = cast_shape.radius + float_rounding * cast_shape.magnitude;
  const std::optional<TurnedCuboid>& box = cast_shape.box;
  const DVec3 half_size = box ? turned_half_size(box->axes, box->half_size) : magnitudes(b - a) * 0.5;
  const Bounds3 start = bounds_around((a + b) * 0.5, half_size + DVec3{margin, margin, margin});
  return {start, rounded(cast_shape.motion), cast_shape.is_ray()};
}

std::optional<CastHit<3>> first_hit(const Collider<3>& collider, const CastShape<3>& cast_shape, const Search& search,
                                    const Neighbours<3>* neighbours) {
  Encounter encounter(collider, cast_shape, search, neighbours);
  collider.def.shape.visit([&](const auto& kind) { encounter.meet(kind); });
  if (encounter.forgave() && search.forgave != nullptr) *search.forgave = true;
  const std::optional<CastHit<3>>& best = encounter.best();
  return best && blocks(collider.def, *best) ? best : std::nullopt;
}

std::optional<double> distance_out(const Collider<3>& collider, const CastShape<3>& cast_shape) {
  CastShape<3> leaving = cast_shape;
  leaving.motion = cast_shape.motion * collider.def.scale;
  const Search search;
  const Encounter encounter(collider, leaving, search, nullptr);
  return collider.def.shape.visit([&](const auto& kind) { return encounter.distance_out(kind); });
}

}  // namespace sidle::detail
