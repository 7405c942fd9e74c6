#include "scene/meeting.hpp"

#include <cstdint>

#include "scene/platforms/platform_move.hpp"
#include "world/piecewise.hpp"

namespace sidle::detail {
namespace {

/// The shape at the collider's scale and with `inset` taken off all round, or nothing if no query may have it.
template <int D>
std::optional<Shape<D>> query_shape_of(const ColliderDef<D>& def, float inset) {
  const auto resized = [&](float half) { return max(half * def.scale - inset, 0.f); };
  if (const auto* ball = def.shape.template get_if<Ball<D>>()) return Ball<D>{resized(ball->radius)};
  if (const auto* capsule = def.shape.template get_if<Capsule<D>>()) {
    return Capsule<D>{resized(capsule->radius), 2 * resized(capsule->height / 2)};
  }
  if (const auto* box = def.shape.template get_if<Box<D>>()) {
    Box<D> inner;
    for (int axis = 0; axis < D; ++axis) inner.size[axis] = 2 * resized(box->size[axis] / 2);
    return inner;
  }
  return std::nullopt;
}

/// Which of two colliders is cast against the other: the one for which this is greater, or else the first.
enum class Casting : std::uint8_t { never, piecewise, whole };

template <int D>
Casting casting_of(const ColliderDef<D>& def) {
  if (query_shape_of(def, 0)) return Casting::whole;
  return def.reports_contacts && !def.trigger && is_cast_piecewise(def.shape) ? Casting::piecewise : Casting::never;
}

template <int D>
std::optional<CastHit<D>> hit_on(const ColliderDef<D>& moving, const PathSegment<D>& segment, const Collider<D>& other,
                                 const Search& search) {
  const Rotation<D> rotation = is_identity(segment.tilt) ? moving.rotation : segment.tilt * moving.rotation;
  if (const std::optional<Shape<D>> shape = query_shape_of(moving, segment.inset)) {
    CastShape<D> cast_shape = cast_shape_of(*shape, Pose<D>(moving.position, rotation), {});
    cast_shape.shift(segment.offset);
    cast_shape.motion = segment.motion;
    return first_hit(other, cast_shape, search);
  }
  const ColliderDef<D> at_start = posed<D>(moving, {rounded(precise(moving.position) + segment.offset), rotation});
  return piecewise_hit(at_start, segment.motion, segment.inset, other, search);
}

template <int D>
std::optional<CastHit<D>> first_meeting(const Collider<D>& self, const Collider<D>& other,
                                        const PathSegment<D>& segment, Search search,
                                        std::optional<std::uint32_t> tile) {
  const Casting casting = casting_of(self.def);
  if (casting == Casting::whole || casting >= casting_of(other.def)) {
    if (casting == Casting::never) return std::nullopt;
    search.tiles = {.mask = self.def.mask, .triggers = tile.has_value(), .id = tile};
    return hit_on(self.def, segment, other, search);
  }
  // Seen from `self`, it is `other` that moves, and that is tilted the other way.
  const auto axes = axes_of(segment.tilt);
  const DVec<D> apart = precise(other.def.position) - precise(self.def.position);
  const PathSegment<D> reversed = {axes.undo(apart - segment.offset) - apart, axes.undo(-segment.motion), segment.inset,
                                   inverse(segment.tilt)};
  search.tiles = {.mask = other.def.mask};
  std::optional<CastHit<D>> found = hit_on(other.def, reversed, self, search);
  if (found) found->hit.normal = Vec<D>{} - found->hit.normal;
  return found;
}

}  // namespace

template <int D>
bool meets_on(const Collider<D>& self, const Collider<D>& other, const PathSegment<D>& segment, Simd simd,
              std::optional<std::uint32_t> tile) {
  return first_meeting(self, other, segment, {.simd = simd, .any_will_do = true}, tile).has_value();
}

template <int D>
std::optional<CastHit<D>> overlap_of(const Collider<D>& self, const Collider<D>& other, Simd simd,
                                     std::optional<std::uint32_t> tile) {
  return first_meeting<D>(self, other, {}, {.simd = simd, .effort = small_effort}, tile);
}

template bool meets_on(const Collider<2>&, const Collider<2>&, const PathSegment<2>&, Simd,
                       std::optional<std::uint32_t>);
template std::optional<CastHit<2>> overlap_of(const Collider<2>&, const Collider<2>&, Simd,
                                              std::optional<std::uint32_t>);
template bool meets_on(const Collider<3>&, const Collider<3>&, const PathSegment<3>&, Simd,
                       std::optional<std::uint32_t>);
template std::optional<CastHit<3>> overlap_of(const Collider<3>&, const Collider<3>&, Simd,
                                              std::optional<std::uint32_t>);

}  // namespace sidle::detail
