#include <string_view>

#include <sidle/pairs.hpp>

#include "geometry/float_mode.hpp"
#include "world/narrow_phase.hpp"
#include "world/placement.hpp"

namespace sidle {
namespace {

using detail::CastHit;
using detail::precise;
using detail::StandardFloatMode;

enum class Question { whether, how_deep, when };

template <int D>
ColliderDef<D> def_of(const PlacedShape<D>& placed) {
  return {.shape = placed.shape, .position = placed.position, .rotation = placed.rotation};
}

template <int D>
const char* fault_of_pair(const PlacedShape<D>& moving, const PlacedShape<D>& other) {
  if (const char* fault = detail::fault_of(def_of(other))) return fault;
  if (const char* fault = detail::fault_of_query_shape(moving.shape)) return fault;
  if (const char* fault = detail::fault_of(Pose<D>(moving.position, moving.rotation))) return fault;
  if (const char* fault = detail::fault_of_motion(moving.motion)) return fault;
  return detail::fault_of_motion(other.motion);
}

/// Sends the moving shape in from a place on its line at which the two are surely apart.
template <int D>
float rewind_of(const PlacedShape<D>& moving, const detail::Collider<D>& other, detail::DVec<D> motion) {
  const Bounds<D> both = detail::merged(detail::world_bounds(def_of(moving)), detail::world_bounds(other.def));
  const double reach = length(precise(both.max) - precise(both.min));
  if (length(motion) * detail::max_magnitude <= reach || reach > detail::max_magnitude) return 0;
  const double shares = reach / length(motion);
  detail::CastShape<D> cast_shape = detail::cast_shape_of(moving.shape, Pose<D>(moving.position, moving.rotation), {});
  cast_shape.motion = motion * shares;
  cast_shape.shift(-cast_shape.motion);
  const std::optional<CastHit<D>> found = detail::first_hit(other, cast_shape, {});
  return found ? static_cast<float>((reach - found->hit.distance) / length(motion)) : 0;
}

template <int D>
std::optional<Collision<D>> collide(const PlacedShape<D>& moving, const PlacedShape<D>& other, Question question) {
  const detail::Collider<D> collider = {.def = def_of(other)};
  detail::CastShape<D> cast_shape = detail::cast_shape_of(moving.shape, Pose<D>(moving.position, moving.rotation), {});
  if (question == Question::when) cast_shape.motion = precise(moving.motion) - precise(other.motion);
  const auto found = detail::first_hit(collider, cast_shape, {.any_will_do = question == Question::whether});
  if (!found) return std::nullopt;
  const Hit<D>& hit = found->hit;
  const bool rewinds = found->depth > 0 && !cast_shape.is_still();
  return Collision<D>{.point = hit.point + other.motion * hit.fraction,
                      .normal = hit.normal,
                      .depth = found->depth,
                      .fraction = hit.fraction,
                      .rewind = rewinds ? rewind_of(moving, collider, cast_shape.motion) : 0};
}

/// Settles which of two shapes that could both be cast is, so that their order only turns the normal round.
template <int D>
bool moves_first(const PlacedShape<D>& a, const PlacedShape<D>& b) {
  const bool a_can = detail::fault_of_query_shape(a.shape) == nullptr;
  if (a_can != (detail::fault_of_query_shape(b.shape) == nullptr)) return a_can;
  for (int axis = 0; axis < D; ++axis) {
    if (a.position[axis] != b.position[axis]) return a.position[axis] < b.position[axis];
  }
  return true;
}

template <int D>
std::optional<Collision<D>> answer(std::string_view call, const PlacedShape<D>& a, const PlacedShape<D>& b,
                                   Question question) {
  const StandardFloatMode mode;
  const bool in_order = moves_first(a, b);
  const PlacedShape<D>& moving = in_order ? a : b;
  const PlacedShape<D>& other = in_order ? b : a;
  if (detail::WorldData<D>{}.refuses(call, fault_of_pair(moving, other))) return std::nullopt;
  std::optional<Collision<D>> collision = collide(moving, other, question);
  if (collision && !in_order) collision->normal = Vec<D>{} - collision->normal;
  return collision;
}

template <int D>
Vec<D> scaled(Vec<D> normal, float depth) {
  const StandardFloatMode mode;
  return normal * depth;
}

template <int D>
Vec<D> slid(Vec<D> velocity, Vec<D> normal) {
  const StandardFloatMode mode;
  const double climb = dot(precise(velocity), precise(normal));
  if (climb >= 0) return velocity;
  return rounded(precise(velocity) - precise(normal) * (climb / dot(precise(normal), precise(normal))));
}

}  // namespace

bool overlaps(const PlacedShape2& a, const PlacedShape2& b) {
  return answer("overlaps", a, b, Question::whether).has_value();
}

bool overlaps(const PlacedShape3& a, const PlacedShape3& b) {
  return answer("overlaps", a, b, Question::whether).has_value();
}

std::optional<Collision2> penetration(const PlacedShape2& a, const PlacedShape2& b) {
  return answer("penetration", a, b, Question::how_deep);
}

std::optional<Collision3> penetration(const PlacedShape3& a, const PlacedShape3& b) {
  return answer("penetration", a, b, Question::how_deep);
}

std::optional<Collision2> time_of_impact(const PlacedShape2& a, const PlacedShape2& b) {
  return answer("time_of_impact", a, b, Question::when);
}

std::optional<Collision3> time_of_impact(const PlacedShape3& a, const PlacedShape3& b) {
  return answer("time_of_impact", a, b, Question::when);
}

Vec2 separation(Vec2 normal, float depth) { return scaled(normal, depth); }
Vec3 separation(Vec3 normal, float depth) { return scaled(normal, depth); }

Vec2 slide(Vec2 velocity, Vec2 normal) { return slid(velocity, normal); }
Vec3 slide(Vec3 velocity, Vec3 normal) { return slid(velocity, normal); }

}  // namespace sidle
