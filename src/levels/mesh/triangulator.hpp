// Cuts polygons into triangles by clipping ears, so that a concave face gains no false surface.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <sidle/vec.hpp>

namespace sidle::levels {

/// Use one for a whole file: it reuses its memory, and refuses polygons that take too many steps.
class Triangulator {
 public:
  explicit Triangulator(std::span<const Vec3> vertices) : vertices_(vertices) {}

  /// Appends n - 2 triangles, wound as the polygon is, for n >= 3 valid indices. A convex polygon becomes a fan.
  void append(std::span<const std::uint32_t> polygon, std::vector<std::uint32_t>& indices);

 private:
  struct Corner {
    double x = 0;
    double y = 0;
    std::size_t previous = 0;
    std::size_t next = 0;
    bool clipped = false;
  };

  static double turn(const Corner& a, const Corner& b, const Corner& c);
  double turn_at(std::size_t corner) const;
  void flatten(std::span<const std::uint32_t> polygon);
  bool is_ear(std::size_t corner);
  std::size_t next_to_clip(std::size_t start);
  void clip(std::size_t corner);

  std::span<const Vec3> vertices_;
  std::vector<Corner> corners_;      // in the polygon's plane, anticlockwise
  std::vector<std::size_t> reflex_;  // corners that were not convex at the start: no other can spoil an ear
  std::int64_t steps_ = 0;           // taken, and not yet earned back
};

}  // namespace sidle::levels
