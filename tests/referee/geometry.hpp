// Plain double-precision geometry, written for being obviously right rather than fast.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace referee {

struct Vec {
  double x = 0, y = 0, z = 0;
  double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
};
using Triangle = std::array<Vec, 3>;

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec lower(Vec a, Vec b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Vec upper(Vec a, Vec b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

inline double point_to_segment(Vec p, Vec a, Vec b) {
  const Vec ab = b - a;
  const double t = dot(ab, ab) > 0 ? std::clamp(dot(p - a, ab) / dot(ab, ab), 0.0, 1.0) : 0.0;
  return length(a + ab * t - p);
}

// The minimum lies either at an end of one segment or where the two lines are closest.
inline double segment_to_segment(Vec p, Vec q, Vec a, Vec b) {
  double best = std::min(
      {point_to_segment(p, a, b), point_to_segment(q, a, b), point_to_segment(a, p, q), point_to_segment(b, p, q)});
  const Vec u = q - p;
  const Vec v = b - a;
  const Vec n = cross(u, v);
  if (dot(n, n) > 1e-24) {
    const double s = dot(cross(a - p, v), n) / dot(n, n);
    const double t = dot(cross(a - p, u), n) / dot(n, n);
    if (s > 0 && s < 1 && t > 0 && t < 1) best = std::min(best, length(p + u * s - a - v * t));
  }
  return best;
}

inline Vec area_normal(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }

inline bool projects_inside(Vec p, const Triangle& t) {
  const Vec n = area_normal(t);
  for (std::size_t i = 0; i < 3; ++i)
    if (dot(cross(t[(i + 1) % 3] - t[i], p - t[i]), n) < 0) return false;
  return dot(n, n) > 1e-24;
}

inline bool segment_crosses(Vec p, Vec q, const Triangle& t) {
  const Vec n = area_normal(t);
  const double dp = dot(p - t[0], n);
  const double dq = dot(q - t[0], n);
  return (dp > 0) != (dq > 0) && projects_inside(p + (q - p) * (dp / (dp - dq)), t);
}

inline double segment_to_triangle(Vec p, Vec q, const Triangle& t) {
  if (segment_crosses(p, q, t)) return 0;
  double best = INFINITY;
  for (std::size_t i = 0; i < 3; ++i) best = std::min(best, segment_to_segment(p, q, t[i], t[(i + 1) % 3]));
  const Vec n = area_normal(t);
  for (const Vec end : {p, q})
    if (projects_inside(end, t)) best = std::min(best, std::abs(dot(end - t[0], n)) / length(n));
  return best;
}

}  // namespace referee
