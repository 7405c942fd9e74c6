// In 2D each convex piece is cast. Two meshes meet where an edge of either meets the other, so in 3D edges are.
#include "world/piecewise.hpp"

#include <array>
#include <span>

#include "space/access.hpp"
#include "space/mesh_walk.hpp"
#include "world/order.hpp"
#include "world/pieces.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

/// The most points or triangles that a prop has.
constexpr std::size_t largest_prop = 4096;

/// Visits at least the pieces that meet `region`, as cast shapes at rest.
template <class Visitor>
void for_each_cast_shape(const Collider<2>& collider, const Bounds2& region, Simd /*simd*/, const Visitor& visit) {
  for_each_piece(collider, {}, BoxPath<2>(region, {}, false), whole_path, [&](const Piece& piece) {
    const DVec2 middle = (piece.shape.low + piece.shape.high) * 0.5;
    std::array<DVec2, Convex::max_corners> corners = piece.shape.corners;
    for (DVec2& corner : corners) corner = corner - middle;
    const DVec2 position = piece.offset + middle;
    visit(CastShape<2>{.shape = convex_of(std::span(corners.data(), piece.shape.size)),
                       .position = position,
                       .magnitude = largest_magnitude(position) + largest_magnitude(piece.shape.high - middle)});
  });
}

template <class Visitor>
void for_each_cast_shape(const Collider<3>& collider, const Bounds3& region, Simd simd, const Visitor& visit) {
  const ColliderDef3& def = collider.def;
  const MeshTree* tree = Access::tree(def.shape);
  if (tree == nullptr) return;
  const Axes3 axes = axes_of(def.rotation);
  const DVec3 half = (precise(region.max) - precise(region.min)) * 0.5;
  const DVec3 own_half = {dot(magnitudes(axes.x), half), dot(magnitudes(axes.y), half), dot(magnitudes(axes.z), half)};
  const DVec3 own_centre = axes.undo(precise(region.min) + half - precise(def.position));
  const auto in_world = [&](Vec3 corner) { return precise(def.position) + axes.apply(precise(corner)) * def.scale; };
  const Bounds3 own_region = bounds_around(own_centre * (1.0 / def.scale), own_half * (1.0 / def.scale));
  for_each_triangle(simd, *tree, own_region, [&](const Triangle& corners, std::uint32_t /*index*/) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Segment3 edge = {in_world(corners[i]), in_world(corners[(i + 1) % 3])};
      visit(CastShape<3>{.axis = edge, .magnitude = max(largest_magnitude(edge.a), largest_magnitude(edge.b))});
    }
  });
}

void thicken(CastShape<2>& cast_shape, double by) { cast_shape.shape.radius = by; }
void thicken(CastShape<3>& cast_shape, double by) { cast_shape.radius = by; }

/// Scaled about the middle of its bounds. Edges have no slack, so it is always smaller by a few roundings.
template <int D>
Collider<D> shrunk(ColliderDef<D> def, float inset) {
  const Bounds<D> bounds = world_bounds(def);
  const DVec<D> middle = (precise(bounds.min) + precise(bounds.max)) * 0.5;
  const DVec<D> half = precise(bounds.max) - middle;
  const double depth = max(inset, 0.f) + 2 * float_rounding * (largest_magnitude(middle) + largest_magnitude(half));
  constexpr double flattest = 1.0 / 16;  // a sheet cannot get thinner, so it is taken to be this thick
  double least_half = unbounded;
  for (int axis = 0; axis < D; ++axis)
    least_half = min(least_half, max(half[axis], flattest * largest_magnitude(half)));
  const double share = 1 - min(depth / least_half, 0.5);
  def.position = rounded(middle + (precise(def.position) - middle) * share);
  def.scale *= static_cast<float>(share);
  return {.def = def, .bounds = world_bounds(def)};
}

template <int D>
std::optional<CastHit<D>> hit_of_pieces(const Collider<D>& moving, DVec<D> motion, float growth,
                                        const Collider<D>& other, const Search& search) {
  const Bounds<D> region = grown(merged(other.bounds, shifted(other.bounds, rounded(-motion))), splat<D>(growth));
  const Bounds<D> near = {upper(region.min, moving.bounds.min), lower(region.max, moving.bounds.max)};
  std::optional<CastHit<D>> best;
  if (!all_at_most(near.min, near.max)) return best;
  for_each_cast_shape(moving, near, search.simd, [&](CastShape<D> piece) {
    if (best && search.any_will_do) return;
    piece.motion = motion;
    thicken(piece, growth);
    const std::optional<CastHit<D>> found = first_hit(other, piece, search);
    if (found &&
        (!best || found->depth > best->depth || (found->depth == best->depth && comes_before(found->hit, best->hit))))
      best = found;
  });
  return best;
}

}  // namespace

bool is_cast_piecewise(const Shape2& shape) {
  if (const auto* polygon = shape.get_if<Polygon2>()) return polygon->points().size() <= largest_prop;
  const auto* polyline = shape.get_if<Polyline2>();
  return polyline != nullptr && polyline->points().size() <= largest_prop;
}

bool is_cast_piecewise(const Shape3& shape) {
  const auto* mesh = shape.get_if<Mesh>();
  return mesh != nullptr && mesh->triangle_count() <= largest_prop;
}

template <int D>
std::optional<CastHit<D>> piecewise_hit(const ColliderDef<D>& prop, DVec<D> motion, float inset,
                                        const Collider<D>& other, const Search& search) {
  const Collider<D> inner = shrunk(prop, inset);
  const float growth = max(-inset, 0.f);
  if constexpr (D == 2) {
    return hit_of_pieces(inner, motion, growth, other, search);
  } else {
    // An edge leaves a triangle through its face. The way out of a whole mesh would lead past the sides of the prop.
    const Search plain = {.simd = search.simd, .any_will_do = search.any_will_do};
    if (const std::optional<CastHit<3>> found = hit_of_pieces(inner, motion, growth, other, plain)) return found;
    std::optional<CastHit<3>> found = hit_of_pieces(other, -motion, growth, inner, plain);
    if (found) found->hit.normal = Vec3{} - found->hit.normal;
    return found;
  }
}

template std::optional<CastHit<2>> piecewise_hit(const ColliderDef2&, DVec2, float, const Collider<2>&, const Search&);
template std::optional<CastHit<3>> piecewise_hit(const ColliderDef3&, DVec3, float, const Collider<3>&, const Search&);

}  // namespace sidle::detail
