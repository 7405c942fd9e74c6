#include "scene/meeting.hpp"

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
  if constexpr (D == 2) {
    if (const auto* box = def.shape.template get_if<Box2>()) {
      return Box2{{2 * resized(box->size.x / 2), 2 * resized(box->size.y / 2)}};
    }
  }
  return std::nullopt;
}

template <int D>
std::optional<Probe<D>> probe_on(const ColliderDef<D>& def, const Stretch<D>& stretch) {
  const std::optional<Shape<D>> shape = query_shape_of(def, stretch.inset);
  if (!shape) return std::nullopt;
  Probe<D> probe = probe_of(*shape, Pose<D>(def.position, def.rotation), {});
  probe.shift(stretch.offset);
  probe.motion = stretch.motion;
  return probe;
}

}  // namespace

template <int D>
std::optional<Finding<D>> first_meeting(const Collider<D>& self, const Collider<D>& other, const Stretch<D>& stretch,
                                        Simd simd, std::optional<std::uint32_t> tile) {
  if (const std::optional<Probe<D>> probe = probe_on(self.def, stretch)) {
    return first_hit(other, *probe, {simd, {.mask = self.def.mask, .triggers = tile.has_value(), .id = tile}});
  }
  const std::optional<Probe<D>> probe = probe_on<D>(other.def, {-stretch.offset, -stretch.motion, stretch.inset});
  if (!probe) return std::nullopt;
  std::optional<Finding<D>> found = first_hit(self, *probe, {simd, {.mask = other.def.mask}});
  if (found) found->hit.normal = Vec<D>{} - found->hit.normal;
  return found;
}

template std::optional<Finding<2>> first_meeting(const Collider<2>&, const Collider<2>&, const Stretch<2>&, Simd,
                                                 std::optional<std::uint32_t>);
template std::optional<Finding<3>> first_meeting(const Collider<3>&, const Collider<3>&, const Stretch<3>&, Simd,
                                                 std::optional<std::uint32_t>);

}  // namespace sidle::detail
