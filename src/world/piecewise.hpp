// Two colliders of which neither can be cast whole, such as a polygon and a grid, or two meshes.
#pragma once

#include <optional>

#include "world/narrow_phase.hpp"

namespace sidle::detail {

/// Whether a shape is small enough to be cast piece by piece in every tick, as a prop is and a level is not.
bool is_cast_piecewise(const Shape2& shape);
bool is_cast_piecewise(const Shape3& shape);

/// A hit on `other` as the prop moves by `motion`; without motion, the deepest overlap of any of its pieces. The prop
/// is taken as smaller all round by `inset`, or as larger if that is negative.
template <int D>
std::optional<CastHit<D>> piecewise_hit(const ColliderDef<D>& prop, DVec<D> motion, float inset,
                                        const Collider<D>& other, const Search& search);

}  // namespace sidle::detail
