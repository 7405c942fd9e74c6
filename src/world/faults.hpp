// What can be wrong with the arguments of a call. Each function gives the words for the error handler, or null.
#pragma once

#include <sidle/collider.hpp>

namespace sidle::detail {

const char* fault_of(const Shape3& shape);
const char* fault_of(const Pose3& pose);
const char* fault_of(const ColliderDef3& collider);

/// For the shape of a query, which must be a sphere or a capsule.
const char* fault_of_mover(const Shape3& shape);

}  // namespace sidle::detail
