#include "movement/capsule/gather.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/bounds.hpp"
#include "geometry/clip.hpp"
#include "geometry/inlining.hpp"
#include "movement/capsule/one_way_facets.hpp"
#include "movement/tolerances.hpp"
#include "space/mesh_gather.hpp"
#include "space/mesh_walk.hpp"
#include "world/access.hpp"
#include "world/one_way.hpp"
#include "world/placement.hpp"
#include "world/solids.hpp"

namespace sidle::detail {
namespace {

// Corners further away than this, in radii, are too coarse in floats to place a face within `touch`.
constexpr double farthest_corner = 2048;

// What is kept of such a triangle. It is lopsided, so that the cuts between the pieces do not run through the origin.
constexpr DVec3 kept_min = {-1024, -1024, -1536};
constexpr DVec3 kept_max = {1792, 1024, 1024};

/// Takes a collider's own points into the local frame: `axes.apply(point - pivot) * scale`.
struct Placement {
  Placement(const ColliderDef3& def, const LocalFrame& frame) : scale(double{def.scale} * frame.per_radius()) {
    const Axes3 own = axes_of(def.rotation);
    axes = {frame.axes().undo(own.x), frame.axes().undo(own.y), frame.axes().undo(own.z)};
    pivot = own.undo(precise(frame.origin()) - precise(def.position)) * (1 / double{def.scale});
  }

  DVec3 to_local(DVec3 point) const { return axes.apply(point - pivot) * scale; }

  Bounds3 to_own(const Bounds3& region) const {
    const DVec3 centre = (precise(region.min) + precise(region.max)) * (0.5 / scale);
    const DVec3 half = (precise(region.max) - precise(region.min)) * (0.5 / scale);
    const DVec3 own_half{dot(magnitudes(axes.x), half), dot(magnitudes(axes.y), half), dot(magnitudes(axes.z), half)};
    return bounds_around(pivot + axes.undo(centre), own_half);
  }

  MeshPlacement in_floats() const {
    const auto row = [&](int axis) { return rounded(DVec3{axes.x[axis], axes.y[axis], axes.z[axis]} * scale); };
    return {rounded(pivot), {row(0), row(1), row(2)}, rounded(to_local(precise(rounded(pivot))))};
  }

  Axes3 axes;
  DVec3 pivot;
  double scale;
};

bool is_cacheable(const ColliderDef3& def) {
  return is_solid(def) || (Access::tree(def.shape) != nullptr && is_identity(def.rotation) && !def.one_way);
}

class Gatherer {
 public:
  Gatherer(const CapsuleContext& context, const LocalFrame& frame, const Bounds3& region, TriangleBatch& batch,
           FunctionRef<> on_full)
      : context_(context), frame_(frame), region_(region), batch_(batch), on_full_(on_full) {}

  ColliderFlags add_colliders(Colliders which) {
    const Bounds3 world_region = bounds_in_world(frame_, region_);
    ColliderFlags flags;
    context_.world.for_each_near(world_region, [&](const Collider<3>& collider) {
      if (!sees(context_.filter, collider)) return;
      const bool may_cache = is_cacheable(collider.def);
      flags.has_solid = flags.has_solid || is_solid(collider.def);
      flags.has_uncacheable = flags.has_uncacheable || !may_cache;
      flags.has_one_way = flags.has_one_way || collider.def.one_way.has_value();
      if (which == Colliders::all || may_cache == (which == Colliders::cacheable)) add_collider(collider, world_region);
    });
    return flags;
  }

  void add_fences() {
    // A long move has a fence for everyone near its whole way, and few of those are near any one stride.
    const DVec3 gone = frame_.precise_to_world((region_.min + region_.max) * 0.5f) - precise(context_.start);
    const double reach = length(region_.max - region_.min) / 2 * frame_.radius();
    for (std::uint32_t i = 0; i < context_.fences.size(); ++i) {
      const Fence<3>& fence = context_.fences[i];
      if (fence.gap + dot(precise(fence.normal), gone) <= reach) add_fence(fence, i);
    }
  }

 private:
  void add_collider(const Collider<3>& collider, const Bounds3& world_region) {
    collider_ = collider.id.index;
    const ColliderDef3& def = collider.def;
    one_way_ = def.one_way ? local_one_way(def, frame_) : DVec3{};
    def.shape.visit([&](const auto& kind) { this->add(kind, def, world_region); });
  }

  void add(const Mesh& mesh, const ColliderDef3& def, const Bounds3& world_region) {
    if (const MeshTree* tree = Access::tree(mesh)) add_mesh(*tree, def, world_region);
  }

  void add(const HeightField& field, const ColliderDef3& def, const Bounds3& world_region) {
    if (const MeshTree* tree = Access::tree(field)) add_mesh(*tree, def, world_region);
  }

  void add(const Box3& box, const ColliderDef3& def, const Bounds3& /*world_region*/) {
    add_box(box, Placement(def, frame_));
  }

  void add(const Capsule3& capsule, const ColliderDef3& def, const Bounds3& /*world_region*/) {
    add_rounded(half_axis(capsule), capsule.radius, Placement(def, frame_));
  }

  void add(const Sphere3& sphere, const ColliderDef3& def, const Bounds3& /*world_region*/) {
    add_rounded({}, sphere.radius, Placement(def, frame_));
  }

  void add_mesh(const MeshTree& tree, const ColliderDef3& def, const Bounds3& world_region) {
    const float s = frame_.per_radius();
    if (def.one_way || tree.widest_triangle * def.scale * s > farthest_corner) {
      add_one_by_one(tree, Placement(def, frame_));
    } else if (frame_.is_upright() && is_identity(def.rotation) && def.scale == 1 && def.position == Vec3{}) {
      add_triangles(tree, world_region, {frame_.origin(), {{{s, 0, 0}, {0, s, 0}, {0, 0, s}}}, {}});
    } else {
      const Placement placement(def, frame_);
      add_triangles(tree, placement.to_own(region_), placement.in_floats());
    }
  }

  void add_triangles(const MeshTree& tree, const Bounds3& box, const MeshPlacement& placement) {
    MeshGather walk_stride(tree, box, placement, collider_);
    while (!gather_triangles(context_.world.simd, walk_stride, batch_)) flush();
  }

  void add_one_by_one(const MeshTree& tree, const Placement& placement) {
    for_each_triangle(context_.world.simd, tree, placement.to_own(region_),
                      [&](const Triangle& own, std::uint32_t index) {
                        const auto corner = [&](std::size_t i) { return placement.to_local(precise(own[i])); };
                        const std::array corners{corner(0), corner(1), corner(2)};
                        if (may_block(corners, true)) add_triangle(corners, index);
                      });
  }

  void add_box(const Box3& box, const Placement& placement) {
    // Bit 0, 1 and 2 of a corner's number say whether it lies on the far side in x, y and z.
    constexpr std::array<std::array<std::size_t, 4>, 6> faces = {
        {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}}};
    std::array<DVec3, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto side = [i](std::size_t bit) { return (i & bit) != 0 ? 0.5 : -0.5; };
      corners[i] = placement.to_local({box.size.x * side(1), box.size.y * side(2), box.size.z * side(4)});
    }
    for (const auto& face : faces) {
      if (!may_block({corners[face[0]], corners[face[2]], corners[face[1]]}, false)) continue;
      add_triangle({corners[face[0]], corners[face[1]], corners[face[2]]}, 0);
      add_triangle({corners[face[0]], corners[face[2]], corners[face[3]]}, 0);
    }
  }

  void add_rounded(DVec3 half_axis, float radius, const Placement& placement) {
    const Vec3 end = rounded(placement.to_local(half_axis));
    push(
        {{rounded(placement.to_local(-half_axis)), end, end}, static_cast<float>(radius * placement.scale), collider_});
  }

  /// A face of a one-way collider never blocks unless it faces that way.
  bool may_block(const std::array<DVec3, 3>& corners, bool is_two_sided) const {
    if (one_way_ == DVec3{}) return true;
    const DVec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double facing = dot(face, one_way_);
    return (is_two_sided ? abs(facing) : facing) > least_facing * length(face);
  }

  /// A triangle in the fence's plane that is wider than the capsule can go before the frame follows it.
  void add_fence(const Fence<3>& fence, std::uint32_t index) {
    constexpr double width = 512;
    const DVec3 normal = frame_.axes().undo(precise(fence.normal));
    const double offset = dot(normal, frame_.precise_to_local(precise(context_.start))) - context_.support(normal) -
                          skin - double{fence.gap} * frame_.per_radius();
    const Axes3 plane = axes_around(normal);
    const auto corner = [&](double x, double z) { return rounded(plane.apply({x * width, offset, z * width})); };
    push({{corner(-1, -0.5), corner(1, -0.5), corner(0, 1)}, 0, fence_bit | index});
  }

  void add_triangle(const std::array<DVec3, 3>& corners, std::uint32_t index) {
    const Triangle local{rounded(corners[0]), rounded(corners[1]), rounded(corners[2])};
    const Bounds3 bounds = merged(bounds_of(local[0], local[1]), {local[2], local[2]});
    if (!meet(bounds, region_)) return;
    if (holds({splat<3>(-farthest_corner), splat<3>(farthest_corner)}, bounds))
      return push({local, 0, collider_, index});
    const ClippedTriangle kept = clip(corners, kept_min, kept_max);
    for (std::size_t i = 2; i < kept.size; ++i) {
      push({{rounded(kept.corners[0]), rounded(kept.corners[i - 1]), rounded(kept.corners[i])}, 0, collider_, index});
    }
  }

  void push(const LocalFacet& facet) {
    if (batch_.size == TriangleBatch::capacity) flush();
    batch_.push_back(facet);
  }

  void flush() {
    on_full_();
    batch_.size = 0;
  }

  const CapsuleContext& context_;
  const LocalFrame& frame_;
  const Bounds3& region_;
  TriangleBatch& batch_;
  FunctionRef<> on_full_;
  std::uint32_t collider_ = 0;
  DVec3 one_way_ = {};  // of that collider: local and of length 1, or zero
};

}  // namespace

void name_surface(const CapsuleContext& context, std::uint32_t collider, std::uint32_t triangle, Surface<3>& surface) {
  if (const Fence<3>* fence = context.fence_of(collider)) {
    const Fence<3>& first = context.first_twin_of(*fence);
    surface.tag = first.tag;
    surface.character = first.character;
    return;
  }
  const Collider<3>& owner = context.world.colliders[collider];
  surface.collider = owner.id;
  surface.tag = owner.def.tag;
  surface.triangle = triangle;
  if (const MeshTree* tree = Access::tree(owner.def.shape)) surface.material = tree->material(triangle);
}

Bounds3 bounds_in_world(const LocalFrame& frame, const Bounds3& region) {
  if (frame.is_upright()) return {frame.point_to_world(region.min), frame.point_to_world(region.max)};
  const DVec3 half = precise(region.max - region.min) * (0.5 * frame.radius());
  return bounds_around(frame.precise_to_world((region.min + region.max) * 0.5f), turned_half_size(frame.axes(), half));
}

ColliderFlags gather_colliders(const CapsuleContext& context, Colliders which, const LocalFrame& frame,
                               const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full) {
  return Gatherer(context, frame, region, batch, on_full).add_colliders(which);
}

void gather_fences(const CapsuleContext& context, const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full) {
  Gatherer(context, context.frame, region, batch, on_full).add_fences();
}

SIDLE_NOINLINE bool cache_tells_all(const CapsuleContext& context, const Bounds3& region) {
  const Vec3 centre = context.frame.origin();
  bool tell_all = true;
  context.world.for_each_near(bounds_in_world(context.frame, region), [&](const Collider<3>& collider) {
    const bool encloses = holds(collider.bounds, {centre, centre}) &&
                          for_each_exit(collider.def, precise(centre), [](const SolidExit& /*exit*/) {});
    tell_all = tell_all && !(sees(context.filter, collider) && (encloses || !is_cacheable(collider.def)));
  });
  return tell_all;
}

}  // namespace sidle::detail
