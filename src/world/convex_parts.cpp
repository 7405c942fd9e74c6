#include "world/convex_parts.hpp"

#include "space/access.hpp"
#include "space/mesh_walk.hpp"
#include "world/pieces.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

/// The path of a box that holds this one, in the space of a collider.
BoxPath<3> path_within(const ColliderDef3& def, const Axes3& axes, const BoxPath<3>& path) {
  const double shrink = 1. / def.scale;
  const DVec3 half = (precise(path.start.max) - precise(path.start.min)) * 0.5;
  const DVec3 reach = {dot(magnitudes(axes.x), half), dot(magnitudes(axes.y), half), dot(magnitudes(axes.z), half)};
  const DVec3 centre = axes.undo(precise(path.start.min) + half - precise(def.position));
  const DVec3 motion = axes.undo(precise(path.motion)) * shrink;
  return {bounds_around(centre * shrink, reach * shrink + magnitudes(motion) * float_rounding), rounded(motion), false};
}

void for_each_part_of(const Collider<3>& collider, Simd simd, const BoxPath<3>& path, const float& limit,
                      FunctionRef<const ConvexPart<3>&> visit) {
  const ColliderDef3& def = collider.def;
  const Axes3 axes = axes_of(def.rotation);
  const double scale = def.scale;
  ConvexPart<3> part = {.origin = precise(def.position), .surface = {.collider = collider.id, .tag = def.tag}};
  if (def.one_way) part.one_way = axes.apply(unit(precise(*def.one_way)));

  if (const auto* sphere = def.shape.get_if<Sphere3>()) {
    part.radius = sphere->radius * scale;
    visit(part);
  } else if (const auto* capsule = def.shape.get_if<Capsule3>()) {
    const DVec3 end = axes.apply(half_axis(*capsule)) * scale;
    part.shape = Segment3{-end, end};
    part.radius = capsule->radius * scale;
    visit(part);
  } else if (const auto* box = def.shape.get_if<Box3>()) {
    part.shape = Cuboid{precise(box->size) * (0.5 * scale)};
    part.axes = axes;
    visit(part);
  } else if (const MeshTree* tree = Access::tree(def.shape)) {
    const auto turned = [&](Vec3 corner) { return axes.apply(precise(corner)) * scale; };
    const auto visit_triangle = [&](const Triangle& corners, std::uint32_t index) {
      part.shape = Facet({turned(corners[0]), turned(corners[1]), turned(corners[2])});
      part.surface.triangle = index;
      part.surface.material = tree->material(index);
      visit(part);
    };
    for_each_triangle_along(simd, *tree, path_within(def, axes, path), limit, visit_triangle);
  }
}

double top_of(const Segment3& segment, DVec3 normal) { return max(dot(segment.a, normal), dot(segment.b, normal)); }
double top_of(const Cuboid& box, DVec3 normal) { return dot(box.half_size, magnitudes(normal)); }
double top_of(const Facet& facet, DVec3 normal) {
  return max(top_of(Segment3{facet.corners[0], facet.corners[1]}, normal), dot(facet.corners[2], normal));
}

}  // namespace

PartGap<2> gap_to(const ConvexPart<2>& part, const CastShape<2>& cast_shape, DVec2 move) {
  const Separation2 apart =
      ConvexPair{cast_shape.shape, cast_shape.position - part.origin + move, part.shape}.separation();
  return {apart.distance - cast_shape.shape.radius - part.shape.radius, apart.normal,
          part.origin + apart.point + apart.normal * part.shape.radius};
}

PartGap<3> gap_to(const ConvexPart<3>& part, const CastShape<3>& cast_shape, DVec3 move) {
  const Axes3& axes = part.axes;
  const Segment3 axis = cast_shape.axis + (move - part.origin);
  CastShape<3> own = {.axis = {axes.undo(axis.a), axes.undo(axis.b)}};
  if (const std::optional<TurnedCuboid>& box = cast_shape.box)
    own.box = {{axes.undo(box->axes.x), axes.undo(box->axes.y), axes.undo(box->axes.z)}, box->half_size};
  const Separation apart = std::visit([&](const auto& shape) { return own.separation_after({}, shape); }, part.shape);
  return {apart.distance - cast_shape.radius - part.radius, axes.apply(apart.normal),
          part.origin + axes.apply(apart.point + apart.normal * part.radius)};
}

double height_over(const ConvexPart<2>& part, DVec2 point, DVec2 normal) {
  return dot(part.origin - point, normal) + extent_of(part.shape, normal).high + part.shape.radius;
}

double height_over(const ConvexPart<3>& part, DVec3 point, DVec3 normal) {
  const double top = std::visit([&](const auto& shape) { return top_of(shape, part.axes.undo(normal)); }, part.shape);
  return dot(part.origin - point, normal) + top + part.radius;
}

bool may_be_joint(const ConvexPart<2>& part, DVec2 normal, const ConvexPart<2>& other) {
  const bool is_one_polygon =
      part.shape.size > 2 && part.surface.collider == other.surface.collider && part.surface.cell == other.surface.cell;
  return is_one_polygon || !has_face(part.shape, normal);
}

bool may_be_joint(const ConvexPart<3>& part, DVec3 normal, const ConvexPart<3>& /*other*/) {
  constexpr double least_cosine_of_face = 1 - 0x1p-40;
  const auto* facet = std::get_if<Facet>(&part.shape);
  const double cosine = facet != nullptr ? abs(dot(facet->normal, normal)) : largest_magnitude(part.axes.undo(normal));
  return cosine < least_cosine_of_face;
}

void for_each_part(const WorldData<2>& world, const Filter& filter, const BoxPath<2>& path, const float& limit,
                   FunctionRef<const ConvexPart<2>&> visit) {
  for_each_piece(world, filter, path, limit, [&](const Piece& piece) {
    visit({piece.shape, piece.offset, piece.one_way, piece.surface});
  });
}

void for_each_part(const WorldData<3>& world, const Filter& filter, const BoxPath<3>& path, const float& limit,
                   FunctionRef<const ConvexPart<3>&> visit) {
  world.for_each_along(filter, path, limit, [&](const Collider<3>& collider) {
    for_each_part_of(collider, world.simd, path, limit, visit);
  });
}

}  // namespace sidle::detail
