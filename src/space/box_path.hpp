// A box that moves in a straight line, prepared for tests against many fixed boxes.
#pragma once

#include <sidle/vec.hpp>

#include "geometry/bounds.hpp"

namespace sidle::detail {

/// As a limit on the share of a path, it leaves nothing out.
constexpr float whole_path = 1;

/// The tests err towards meeting, so that rounding in a tree never decides the answer to a query.
template <int D>
struct BoxPath {
  /// Makes up for the rounding of a time of entry, of a time of exit, and of the limit that they are held against.
  static constexpr float leeway = 1 + 0x1p-20f;

  BoxPath(const Bounds<D>& box, Vec<D> by, bool of_ray) : start(box), motion(by), is_ray(of_ray) {
    constexpr float slowest = 1e-25f;  // no distance in a world overflows at this pace
    // Adding zero turns -0 into 0.
    for (int axis = 0; axis < D; ++axis) pace[axis] = ::copysignf(1 / max(abs(by[axis]), slowest), by[axis] + 0);
  }

  /// The share of the motion after which the box meets `fixed`, or `far_away` if it never does. `fixed` is not empty.
  /// Nothing branches on the direction, which no processor could predict.
  float entry(const Bounds<D>& fixed) const {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < D; ++axis) {
      const float at_min = (fixed.min[axis] - start.max[axis]) * pace[axis];
      const float at_max = (fixed.max[axis] - start.min[axis]) * pace[axis];
      enter = max(enter, min(at_min, at_max));
      leave = min(leave, max(at_max, at_min));
    }
    return enter <= leave * leeway ? enter : far_away;
  }

  Bounds<D> start;  // with a margin around what moves
  Vec<D> motion;
  bool is_ray;       // whether what moves is only the centre of `start`
  Vec<D> pace = {};  // 1 / motion, but finite
};

}  // namespace sidle::detail
