// Edges are matched by where they lie, and not by their vertices. So vertices may be duplicated or a rounding apart, as
// exporters write them, and an edge may meet several shorter ones.
#include "space/mesh_closure.hpp"

#include "geometry/separation.hpp"
#include "space/mesh_walk.hpp"

namespace sidle::detail {
namespace {

/// Edges that are this share of the mesh's largest coordinate apart still meet: what six decimal digits may lose.
constexpr double widest_crack = 0x1p-17;

/// Two triangles whose ways in from a common edge have a larger cosine than this are the same sheet twice.
constexpr double doubled_cosine = 1 - 0x1p-20;

Facet facet_with(const Triangle& corners) {
  return Facet({precise(corners[0]), precise(corners[1]), precise(corners[2])});
}

Segment3 side_of(const Facet& facet, std::size_t index) {
  return {facet.corners[index], facet.corners[(index + 1) % 3]};
}

/// Of length 1, in the facet's plane.
DVec3 way_in_from(const Segment3& side, const Facet& facet) { return unit(cross(facet.normal, side.b - side.a)); }

/// The best that a neighbour does for the middle of one edge. In an oriented mesh it runs along it the other way.
Closure closure_at(Simd simd, const MeshTree& tree, const Facet& facet, const Segment3& edge, double crack) {
  const DVec3 middle = (edge.a + edge.b) * 0.5;
  Closure closure = Closure::open;
  for_each_triangle(simd, tree, bounds_around(middle, {crack, crack, crack}),
                    [&](const Triangle& corners, std::uint32_t /*index*/) {
                      const Facet other = facet_with(corners);
                      for (std::size_t i = 0; i < 3 && other.normal != DVec3{} && closure != Closure::oriented; ++i) {
                        const Segment3 side = side_of(other, i);
                        if (dot(way_in_from(edge, facet), way_in_from(side, other)) > doubled_cosine) continue;
                        if (separation({middle, middle}, side).distance > crack) continue;
                        closure = dot(edge.b - edge.a, side.b - side.a) < 0 ? Closure::oriented : Closure::closed;
                      }
                    });
  return closure;
}

Closure find_closure(Simd simd, const MeshTree& tree) {
  const double crack =
      widest_crack * max(largest_magnitude(precise(tree.bounds.min)), largest_magnitude(precise(tree.bounds.max)));
  Closure closure = Closure::oriented;
  for_each_triangle(simd, tree, tree.bounds, [&](const Triangle& corners, std::uint32_t /*index*/) {
    if (closure == Closure::open) return;
    const Facet facet = facet_with(corners);
    for (std::size_t i = 0; i < 3 && facet.normal != DVec3{}; ++i) {
      const Segment3 edge = side_of(facet, i);
      if (length(edge.b - edge.a) > crack) closure = min(closure, closure_at(simd, tree, facet, edge, crack));
    }
  });
  return closure;
}

}  // namespace

Closure closure_of(Simd simd, const MeshTree& tree) {
  if (tree.closure.value == Closure::unknown) tree.closure.value = find_closure(simd, tree);
  return tree.closure.value;
}

}  // namespace sidle::detail
