// The way round a round corner, which is the same for both 2D solvers.
#pragma once

#include <vector>

#include "geometry/dvec.hpp"
#include "geometry/scalar.hpp"
#include "movement/body.hpp"

namespace sidle::detail {

/// A point that is pressed against a circle by a steady motion, and keeps the part of it that goes along the circle.
/// Each time that the motion covers a radius, the tangent of half the angle from head on grows by the factor e.
/// Places on the circle are given by their normals, and the whole motion takes a time of 1.
class Roll {
 public:
  /// The motion points into the circle at `start`, and not straight at `pivot`, its centre.
  Roll(DVec2 pivot, double radius, DVec2 start, DVec2 motion)
      : pivot_(pivot),
        radius_(radius),
        start_(start),
        radii_(length(motion) / radius),
        turn_(cross(start, motion) < 0 ? -1 : 1),
        ahead_(motion * (1 / length(motion))),
        aside_(perpendicular(ahead_) * -turn_),
        start_tangent_(half_tangent(start)) {}

  DVec2 pivot() const { return pivot_; }
  double radius() const { return radius_; }
  DVec2 start() const { return start_; }
  /// 1 if the normal turns towards its `perpendicular`, or else -1.
  int turn() const { return turn_; }
  /// Where the motion leads away from the circle.
  DVec2 parting() const { return aside_; }

  DVec2 place(DVec2 normal) const { return pivot_ + normal * radius_; }
  bool comes_before(DVec2 normal, DVec2 other) const { return cross(normal, other) * turn_ > 0; }

  double time_to(DVec2 normal) const { return rough_log(max(half_tangent(normal) / start_tangent_, 1.0)) / radii_; }

  /// The time is less than that to the parting.
  DVec2 after(double time) const {
    const double tangent = start_tangent_ * rough_exp(time * radii_);
    return (aside_ * (2 * tangent) - ahead_ * (1 - square(tangent))) * (1 / (1 + square(tangent)));
  }

  /// Adds the bends of a line that follows the arc between two normals closely, for the size of the body.
  void mark(std::vector<Vec2>& trail, const Body& body, DVec2 from, DVec2 to, int halvings = most_halvings) const {
    const DVec2 middle = (from + to) * 0.5;
    const double inset = radius_ * (1 - length(middle));
    if (halvings == 0 || inset <= trail_error_share * min(body.half_size.x, body.half_size.y))
      return trail.push_back(rounded(place(to)));
    mark(trail, body, from, unit(middle), halvings - 1);
    mark(trail, body, unit(middle), to, halvings - 1);
  }

 private:
  static constexpr double trail_error_share = 1. / 1024;
  static constexpr int most_halvings = 8;

  /// Within 0.6% of the natural logarithm while that is below 4. The functions of <cmath> differ between platforms.
  static double rough_log(double value) {
    const double root = sqrt(sqrt(sqrt(sqrt(value))));
    return 32 * (root - 1) / (root + 1);
  }
  /// The inverse of that.
  static double rough_exp(double value) { return square(square(square(square((32 + value) / (32 - value))))); }

  double half_tangent(DVec2 normal) const { return dot(normal, aside_) / (1 - dot(normal, ahead_)); }

  DVec2 pivot_;
  double radius_;
  DVec2 start_;
  double radii_;  // that the motion covers
  int turn_;
  DVec2 ahead_;
  DVec2 aside_;
  double start_tangent_;
};

}  // namespace sidle::detail
