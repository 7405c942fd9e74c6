// When a moving point, sphere or capsule first meets a convex piece of a collider.
#pragma once

#include <optional>

#include "geometry/separation.hpp"

namespace sidle::detail {

/// What a query sends through the world: all points within `radius` of `axis`, moving by `motion`.
template <int D>
struct Probe;

template <>
struct Probe<3> {
  Segment3 axis = {};
  double radius = 0;
  Precise3 motion = {};
  double magnitude = 0;   // the largest coordinate that went into it, which says how coarse its floats were
  bool forgiving = true;  // whether an overlap that the rounding of floats can explain counts as touching

  bool is_ray() const { return radius == 0 && largest_magnitude(axis.b - axis.a) == 0; }
  bool is_still() const { return largest_magnitude(motion) == 0; }
};

/// Two to four ulps of a float, as a share of its value.
constexpr double float_rounding = 0x1p-22;

struct Impact {
  double fraction = 0;
  double depth = 0;  // of the overlap at that moment
  Precise3 normal = {};
  Precise3 point = {};
};

/// Each may give nothing for an impact after the share `limit` of the motion. No impact depends on `limit` otherwise.
std::optional<Impact> cast(const Probe<3>& probe, const Segment3& axis, double radius, double limit);
std::optional<Impact> cast(const Probe<3>& probe, const Cuboid& box, double limit);
std::optional<Impact> cast(const Probe<3>& probe, const Facet& facet, double limit);

}  // namespace sidle::detail
