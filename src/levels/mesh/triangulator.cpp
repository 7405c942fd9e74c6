#include "levels/mesh/triangulator.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// Clipping is quadratic or worse in a polygon's reflex corners. Each corner earns steps, so the work is bounded by the
// size of the file; and only so many can be saved, so cheap faces do not put off the refusal of a costly one.
constexpr std::int64_t most_saved_steps = 80'000'000;
constexpr std::int64_t steps_per_corner = 200;
// A step tests one point against an ear. To try a corner as an ear takes about this many times as long.
constexpr std::int64_t steps_per_try = 4;

// Twice the polygon's area as seen along each axis, with its sign.
std::array<double, 3> area_normal(std::span<const Vec3> vertices, std::span<const std::uint32_t> polygon) {
  const auto offset = [&](std::size_t corner, std::size_t axis) {
    const int wrapped = static_cast<int>(axis % 3);
    return double{vertices[polygon[corner]][wrapped]} - double{vertices[polygon[0]][wrapped]};
  };
  std::array<double, 3> normal = {};
  for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      normal[axis] += offset(i, axis + 1) * offset(i + 1, axis + 2) - offset(i, axis + 2) * offset(i + 1, axis + 1);
    }
  }
  return normal;
}

}  // namespace

void Triangulator::append(std::span<const std::uint32_t> polygon, std::vector<std::uint32_t>& indices) {
  if (polygon.size() == 3) {
    indices.insert(indices.end(), polygon.begin(), polygon.end());
    return;
  }
  steps_ = std::max<std::int64_t>(steps_ - steps_per_corner * std::ssize(polygon), 0);
  flatten(polygon);
  std::size_t corner = 1;
  for (std::size_t left = polygon.size(); left >= 3; --left) {
    corner = next_to_clip(corner);
    const Corner& tip = corners_[corner];
    indices.insert(indices.end(), {polygon[tip.previous], polygon[corner], polygon[tip.next]});
    clip(corner);
    corner = tip.next;
  }
}

double Triangulator::turn(const Corner& a, const Corner& b, const Corner& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double Triangulator::turn_at(std::size_t corner) const {
  const Corner& tip = corners_[corner];
  return turn(corners_[tip.previous], tip, corners_[tip.next]);
}

void Triangulator::flatten(std::span<const std::uint32_t> polygon) {
  const std::array<double, 3> normal = area_normal(vertices_, polygon);
  std::size_t facing = 0;
  for (std::size_t axis = 1; axis < 3; ++axis) {
    if (std::abs(normal[axis]) > std::abs(normal[facing])) facing = axis;
  }
  int across = static_cast<int>((facing + 1) % 3);
  int along = static_cast<int>((facing + 2) % 3);
  if (normal[facing] < 0) std::swap(across, along);

  const std::size_t count = polygon.size();
  corners_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 vertex = vertices_[polygon[i]];
    corners_.push_back(
        {.x = vertex[across], .y = vertex[along], .previous = (i + count - 1) % count, .next = (i + 1) % count});
  }
  reflex_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    if (turn_at(i) <= 0) reflex_.push_back(i);
  }
}

bool Triangulator::is_ear(std::size_t corner) {
  const Corner& b = corners_[corner];
  const Corner& a = corners_[b.previous];
  const Corner& c = corners_[b.next];
  if (turn(a, b, c) <= 0) return false;
  return std::none_of(reflex_.begin(), reflex_.end(), [&](std::size_t other) {
    ++steps_;
    const Corner& p = corners_[other];
    // An outline that reaches a hole through a slit passes some points twice.
    const auto is_at = [&](const Corner& q) { return p.x == q.x && p.y == q.y; };
    return !p.clipped && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !is_at(a) && !is_at(b) &&
           !is_at(c);
  });
}

// An outline that is degenerate or crosses itself may have no ear. Its flattest corner then adds the least surface.
std::size_t Triangulator::next_to_clip(std::size_t start) {
  std::size_t flattest = start;
  std::size_t corner = start;
  do {
    steps_ += steps_per_try;
    if (steps_ > most_saved_steps) {
      throw Refusal("the faces have too many concave corners; export the mesh as triangles");
    }
    if (is_ear(corner)) return corner;
    if (std::abs(turn_at(corner)) < std::abs(turn_at(flattest))) flattest = corner;
    corner = corners_[corner].next;
  } while (corner != start);
  return flattest;
}

void Triangulator::clip(std::size_t corner) {
  Corner& tip = corners_[corner];
  tip.clipped = true;
  corners_[tip.previous].next = tip.next;
  corners_[tip.next].previous = tip.previous;
}

}  // namespace sidle::levels
