#include <string_view>

#include <sidle/pairs.hpp>

#include "geometry/float_mode.hpp"
#include "world/narrow_phase.hpp"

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

/// Takes an overlapping shape back along its motion until it is first free, and sends it in again from there.
template <int D>
void rewind(const detail::Collider<D>& other, detail::CastShape<D> cast_shape, Collision<D>& collision) {
  const double speed = length(cast_shape.motion);
  const detail::DVec<D> backwards = -unit(cast_shape.motion);
  cast_shape.motion = backwards;
  const std::optional<double> way_out = detail::distance_out(other, cast_shape);
  if (!way_out)
    return detail::WorldData<D>{}.report(
        "time_of_impact: the rewind is too long: it passes many thousands of tiles or triangles");
  const double distance = *way_out;
  if (distance == 0 || distance >= detail::max_magnitude * detail::min(speed, 1.)) return;
  cast_shape.shift(backwards * distance);
  cast_shape.motion = backwards * (-2 * distance);
  const std::optional<CastHit<D>> touch = detail::first_hit(other, cast_shape, {});
  collision.rewind = static_cast<float>(distance / speed);
  collision.rewind_normal = touch ? touch->hit.normal : collision.normal;
}

template <int D>
std::optional<Collision<D>> collide(const PlacedShape<D>& moving, const PlacedShape<D>& other, Question question) {
  const detail::Collider<D> collider = {.def = def_of(other)};
  detail::CastShape<D> cast_shape = detail::cast_shape_of(moving.shape, Pose<D>(moving.position, moving.rotation), {});
  if (question == Question::when) cast_shape.motion = precise(moving.motion) - precise(other.motion);
  const detail::Search search = question == Question::whether ? detail::Search{.any_will_do = true}
                                                              : detail::Search{.effort = detail::full_effort};
  const auto found = detail::first_hit(collider, cast_shape, search);
  if (!found) return std::nullopt;
  const Hit<D>& hit = found->hit;
  Collision<D> collision = {.point = hit.point + other.motion * hit.fraction,
                            .normal = hit.normal,
                            .depth = found->depth,
                            .fraction = hit.fraction};
  if (found->depth > 0 && !cast_shape.is_still()) rewind(collider, cast_shape, collision);
  return collision;
}

/// The simpler of two shapes is cast. It is 0 for one that cannot be.
int ease_of_casting(const Shape2& shape) {
  if (detail::fault_of_query_shape(shape) != nullptr) return 0;
  return detail::is_primitive(shape) ? 2 : 1;
}
int ease_of_casting(const Shape3& shape) { return detail::fault_of_query_shape(shape) == nullptr ? 1 : 0; }

/// Settles which of two shapes that could both be cast is, so that their order only turns the normal round.
template <int D>
bool moves_first(const PlacedShape<D>& a, const PlacedShape<D>& b) {
  if (const int lead = ease_of_casting(a.shape) - ease_of_casting(b.shape); lead != 0) return lead > 0;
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
  if (collision && !in_order) {
    collision->normal = Vec<D>{} - collision->normal;
    collision->rewind_normal = Vec<D>{} - collision->rewind_normal;
  }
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
