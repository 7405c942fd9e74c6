#include "geometry/shape_faults.hpp"

#include "geometry/bounds.hpp"
#include "geometry/dvec.hpp"

namespace sidle::detail {
namespace {

template <int D>
const char* fault_of_kind(const Ball<D>& ball) {
  if (is_length(ball.radius)) return nullptr;
  return D == 2 ? "the circle's radius is negative, NaN or beyond 1e12"
                : "the sphere's radius is negative, NaN or beyond 1e12";
}

template <int D>
const char* fault_of_kind(const Capsule<D>& capsule) {
  if (!is_length(capsule.radius)) return "the capsule's radius is negative, NaN or beyond 1e12";
  if (!is_length(capsule.height)) return "the capsule's height is negative, NaN or beyond 1e12";
  return capsule.height >= 2 * capsule.radius ? nullptr : "the capsule's height is less than twice its radius";
}

template <int D>
const char* fault_of_kind(const Box<D>& box) {
  const bool good = all_at_most(Vec<D>{}, box.size) && is_sane(box.size);
  return good ? nullptr : "the box's size is negative, NaN or beyond 1e12";
}

/// The other kinds were checked when they were created.
template <class Kind>
const char* fault_of_kind(const Kind& /*kind*/) {
  return nullptr;
}

const char* fault_of_rotation(Rotation2 turn) {
  if (!is_sane(Vec2{turn.cos, turn.sin})) return "the rotation is NaN or beyond 1e12";
  return turn.cos == 0 && turn.sin == 0 ? "the rotation's cosine and sine are both zero" : nullptr;
}

const char* fault_of_rotation(Rotation3 turn) {
  if (!is_sane(Vec3{turn.x, turn.y, turn.z}) || !is_sane(turn.w)) return "the rotation is NaN or beyond 1e12";
  return is_identity(turn) && turn.w == 0 ? "the rotation is a zero quaternion" : nullptr;
}

}  // namespace

template <int D>
const char* fault_of(const Shape<D>& shape) {
  return shape.visit([](const auto& kind) { return fault_of_kind(kind); });
}

template <int D>
const char* fault_of(const Pose<D>& pose) {
  return is_sane(pose.position) ? fault_of_rotation(pose.rotation) : "the position is NaN or beyond 1e12";
}

template <int D>
const char* fault_of_one_way(const std::optional<Vec<D>>& side) {
  return !side || (is_sane(*side) && *side != Vec<D>{}) ? nullptr : "one_way is zero, NaN or beyond 1e12";
}

template const char* fault_of(const Shape2&);
template const char* fault_of(const Shape3&);
template const char* fault_of(const Pose2&);
template const char* fault_of(const Pose3&);
template const char* fault_of_one_way(const std::optional<Vec2>&);
template const char* fault_of_one_way(const std::optional<Vec3>&);

}  // namespace sidle::detail
