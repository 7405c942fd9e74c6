// A box that moves in a straight line, prepared for tests against many fixed boxes.
#pragma once

#include <sidle/vec.hpp>

#include "geometry/bounds.hpp"

namespace sidle::detail {

/// The tests err towards meeting, so that rounding in a tree never decides the answer to a query.
template <int D>
struct BoxPath {
  /// Makes up for the rounding of a time of entry, of a time of exit, and of the limit that they are held against.
  static constexpr float leeway = 1 + 0x1p-20f;

  BoxPath(const Bounds<D>& box, Vec<D> by, bool of_ray) : start(box), motion(by), is_ray(of_ray) {
    constexpr float slowest = 1e-30f;
    for (int axis = 0; axis < D; ++axis) {
      const bool back = by[axis] < 0;
      pace[axis] = (back ? -1.f : 1.f) / max(abs(by[axis]), slowest);
      front[axis] = back ? box.min[axis] : box.max[axis];
      rear[axis] = back ? box.max[axis] : box.min[axis];
    }
  }

  /// The share of the motion after which the box meets `fixed`, or `far_away` if it never does.
  float entry(const Bounds<D>& fixed) const {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < D; ++axis) {
      const bool back = pace[axis] < 0;
      enter = max(enter, ((back ? fixed.max : fixed.min)[axis] - front[axis]) * pace[axis]);
      leave = min(leave, ((back ? fixed.min : fixed.max)[axis] - rear[axis]) * pace[axis]);
    }
    return enter <= leave * leeway ? enter : far_away;
  }

  Bounds<D> start;  // with room to spare around what moves
  Vec<D> motion;
  bool is_ray;        // whether what moves is only the centre of `start`
  Vec<D> pace = {};   // 1 / motion, but finite
  Vec<D> front = {};  // the corner that leads
  Vec<D> rear = {};
};

}  // namespace sidle::detail
