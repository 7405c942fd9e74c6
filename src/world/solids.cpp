#include "world/solids.hpp"

#include <initializer_list>

#include "geometry/bounds.hpp"

namespace sidle::detail {
namespace {

/// A shape is a solid if it has one of these.
bool visit_exits(const Box3& box, const ColliderDef3& def, DVec3 point, FunctionRef<const SolidExit&> visit) {
  const Axes3 axes = axes_of(def.rotation);
  const DVec3 from_centre = point - precise(def.position);
  if (!all_at_most(rounded(magnitudes(axes.undo(from_centre))), box.size * (def.scale / 2))) return false;
  for (const DVec3 own : {DVec3{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}) {
    const DVec3 normal = axes.apply(own);
    visit({normal, dot(magnitudes(own), precise(box.size)) * def.scale / 2 - dot(normal, from_centre)});
  }
  return true;
}

template <class Kind>
concept SolidShape = requires(const Kind& kind, FunctionRef<const SolidExit&> visit) {
  visit_exits(kind, ColliderDef3{}, DVec3{}, visit);
};

}  // namespace

bool is_solid(const ColliderDef3& def) {
  return !def.one_way && def.shape.visit([]<class Kind>(const Kind& /*kind*/) { return SolidShape<Kind>; });
}

bool for_each_exit(const ColliderDef3& def, DVec3 point, FunctionRef<const SolidExit&> visit) {
  return !def.one_way && def.shape.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (SolidShape<Kind>) {
      return visit_exits(kind, def, point, visit);
    } else {
      return false;
    }
  });
}

}  // namespace sidle::detail
