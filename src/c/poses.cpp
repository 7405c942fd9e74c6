// Rotations and poses.
#include "c/convert.hpp"

namespace sidle::c {

extern "C" {

sidle_rotation2 sidle_rotation2_by(float radians) { return to_c<sidle_rotation2>(Rotation2::by(radians)); }

sidle_pose2 sidle_pose2_at(sidle_vec2 position) { return {position, {}}; }

sidle_rotation2 sidle_rotation2_between(sidle_vec2 from, sidle_vec2 to) {
  return to_c<sidle_rotation2>(Rotation2::between(to_vec(from), to_vec(to)));
}

sidle_rotation2 sidle_rotation2_product(sidle_rotation2 second, sidle_rotation2 first) {
  return to_c<sidle_rotation2>(to_cpp<Rotation2>(second) * to_cpp<Rotation2>(first));
}

sidle_rotation2 sidle_rotation2_inverse(sidle_rotation2 rotation) {
  return to_c<sidle_rotation2>(inverse(to_cpp<Rotation2>(rotation)));
}

sidle_vec2 sidle_rotate2(sidle_rotation2 rotation, sidle_vec2 vector) {
  return to_c<sidle_vec2>(to_cpp<Rotation2>(rotation) * to_vec(vector));
}

sidle_rotation3 sidle_rotation3_about(sidle_vec3 axis, float radians) {
  return to_c<sidle_rotation3>(Rotation3::about(to_vec(axis), radians));
}

sidle_pose3 sidle_pose3_at(sidle_vec3 position) { return {position, {}}; }

sidle_rotation3 sidle_rotation3_between(sidle_vec3 from, sidle_vec3 to) {
  return to_c<sidle_rotation3>(Rotation3::between(to_vec(from), to_vec(to)));
}

sidle_rotation3 sidle_rotation3_product(sidle_rotation3 second, sidle_rotation3 first) {
  return to_c<sidle_rotation3>(to_cpp<Rotation3>(second) * to_cpp<Rotation3>(first));
}

sidle_rotation3 sidle_rotation3_inverse(sidle_rotation3 rotation) {
  return to_c<sidle_rotation3>(inverse(to_cpp<Rotation3>(rotation)));
}

sidle_vec3 sidle_rotate3(sidle_rotation3 rotation, sidle_vec3 vector) {
  return to_c<sidle_vec3>(to_cpp<Rotation3>(rotation) * to_vec(vector));
}

}  // extern "C"

}  // namespace sidle::c
