#include "world/faults.hpp"

#include "geometry/bounds.hpp"
#include "geometry/precise.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

bool is_length(float value) { return value >= 0 && is_sane(value); }

const char* fault_of_kind(const Sphere3& sphere) {
  return is_length(sphere.radius) ? nullptr : "the sphere's radius is negative, NaN or beyond 1e12";
}

const char* fault_of_kind(const Capsule3& capsule) {
  if (!is_length(capsule.radius)) return "the capsule's radius is negative, NaN or beyond 1e12";
  if (!is_length(capsule.height)) return "the capsule's height is negative, NaN or beyond 1e12";
  return capsule.height >= 2 * capsule.radius ? nullptr : "the capsule's height is less than twice its radius";
}

const char* fault_of_kind(const Box3& box) {
  const bool good = is_length(box.size.x) && is_length(box.size.y) && is_length(box.size.z);
  return good ? nullptr : "the box's size is negative, NaN or beyond 1e12";
}

const char* fault_of_kind(const Mesh& /*mesh*/) { return nullptr; }

}  // namespace

const char* fault_of(const Shape3& shape) {
  return shape.visit([](const auto& kind) { return fault_of_kind(kind); });
}

const char* fault_of(const Pose3& pose) {
  const Rotation3& turn = pose.rotation;
  if (!is_sane(pose.position)) return "the position is NaN or beyond 1e12";
  if (!is_sane(Vec3{turn.x, turn.y, turn.z}) || !is_sane(turn.w)) return "the rotation is NaN or beyond 1e12";
  return is_identity(turn) && turn.w == 0 ? "the rotation is a zero quaternion" : nullptr;
}

const char* fault_of(const ColliderDef3& collider) {
  if (const char* fault = fault_of(collider.shape)) return fault;
  if (const char* fault = fault_of(Pose3(collider.position, collider.rotation))) return fault;
  if (!(collider.scale >= 1 / max_magnitude && is_sane(collider.scale))) return "the scale is not from 1e-12 to 1e12";
  // Any shape at any position passes at scale 1.
  constexpr float reach = 4 * max_magnitude;
  const bool in_reach = holds({splat<3>(-reach), splat<3>(reach)}, world_bounds(collider));
  return in_reach ? nullptr : "the scale makes the shape reach beyond 1e12";
}

const char* fault_of_mover(const Shape3& shape) {
  if (shape.get_if<Box3>() != nullptr) return "the shape is a box, but must be a sphere or a capsule";
  if (shape.get_if<Mesh>() != nullptr) return "the shape is a mesh, but must be a sphere or a capsule";
  return fault_of(shape);
}

}  // namespace sidle::detail
