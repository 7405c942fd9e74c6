// What can be wrong with the arguments of a call. Each function gives the words for the error handler, or null.
#pragma once

#include <sidle/collider.hpp>

#include "geometry/shape_faults.hpp"

namespace sidle::detail {

const char* fault_of(const ColliderDef2& collider);
const char* fault_of(const ColliderDef3& collider);

/// For the shape of a query, which must be a ball, a capsule, a box or a convex polygon.
const char* fault_of_query_shape(const Shape2& shape);
const char* fault_of_query_shape(const Shape3& shape);

}  // namespace sidle::detail
