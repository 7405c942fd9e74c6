#include "movement/capsule/stride.hpp"

#include <cstddef>

#include "movement/half_spaces.hpp"

namespace sidle::detail {
namespace {

// Another floor must gain this much more to be preferred, so that rounding does not choose.
constexpr float better_gain = 1e-3f;

// A crease is ridden even if the y of its normal is this much short of walkable; the landing has the last word.
constexpr float crease_allowance = 0.02f;

/// A plane as the least height that it leaves to a move: `-(dot(slope, move) + gap)`.
using Floor = HalfSpace<2>;

Floor floor_of(Vec3 normal, float gap) {
  const float per_height = 1 / normal.y;
  return {from_above(normal) * per_height, gap * per_height};
}

Vec3 on_highest(std::span<const Floor> floors, Vec2 move) {
  float height = -far_away;
  for (const Floor& floor : floors) height = max(height, -floor.gap_after(move));
  return with_height(move, height);
}

/// The share of `move` after which the floors have lifted it so far that its length is `longest`.
float share_of_climb(std::span<const Floor> floors, Vec2 move, float longest) {
  const float across = square(length(move) / longest);
  float share = 1;
  for (const Floor& floor : floors) {
    const float climb = -dot(floor.normal, move) / longest;
    const float gap = floor.gap / longest;
    if (climb <= gap) continue;
    const float whole = across + square(climb);
    share = min(share, (climb * gap + sqrt(whole - across * square(gap))) / whole);
  }
  return share;
}

/// The stride along the crease of two steep planes, if they make a floor.
std::optional<Vec3> stride_in_crease(std::span<const Plane> planes, const Heading& heading, const LocalLimits& limits,
                                     Vec3 a, Vec3 b) {
  const std::optional<Vec3> floor = floor_of_crease(a, b, limits);
  if (!floor) return std::nullopt;
  // Away from the crease its plane would climb one of the steep faces, so only the part along it is wished for.
  const Vec2 along = normalized(from_above(cross(a, b)));
  const Heading part(along * dot(along, heading.wish));
  return part.length > 0 ? stride_on(planes, part, *floor) : Vec3{};
}

}  // namespace

std::optional<Vec3> floor_of_crease(Vec3 a, Vec3 b, const LocalLimits& limits) {
  const float load_on_a = a.y - dot(a, b) * b.y;
  const float load_on_b = b.y - dot(a, b) * a.y;
  if (load_on_a <= 0 || load_on_b <= 0) return std::nullopt;
  const Vec3 floor = normalized(a * load_on_a + b * load_on_b);
  if (floor.y < max(limits.walkable - crease_allowance, least_support)) return std::nullopt;
  return floor;
}

// With the height given by the floors, each other plane is a line on the ground. A steep face is paired with the floor
// that is ridden, because a higher floor only takes the capsule further from it; a ceiling is paired with every floor.
Vec3 ride(std::span<const Plane> planes, const Heading& heading, Vec3 floor) {
  HalfSpaces<2, max_planes + 1> floors;
  floors.add(floor_of(floor, 0).normal, 0);
  for (const Plane& plane : planes) {
    if (!plane.supports || plane.normal() == floor) continue;
    const Floor other = floor_of(plane.normal(), max(plane.gap, 0.f));
    floors.add(other.normal, other.gap);
  }

  HalfSpaces<2, square(max_planes / 2 + 1)> lines;
  for (const Plane& plane : planes) {
    if (plane.supports) continue;
    const Vec3 normal = plane.normal();
    for (const Floor& under : normal.y < 0 ? floors.all() : floors.all().first(1)) {
      lines.add(from_above(normal) - under.normal * normal.y, max(plane.gap, 0.f) - under.gap * normal.y);
    }
  }

  const Vec2 move = allowed_move(heading.wish, lines.all(), slop_share * heading.length);
  const Vec3 stride = on_highest(floors.all(), move);
  const float longest = stride_stretch * heading.length;
  if (dot(stride, stride) <= square(longest)) return stride;
  // It must end on the floor that has lifted it, or that would not be found touched.
  return stride.y > 0 ? on_highest(floors.all(), move * share_of_climb(floors.all(), move, longest))
                      : stride * (longest / length(stride));
}

Vec3 along_floor(const Heading& heading, Vec3 floor) {
  const float drop = dot(from_above(floor), heading.wish);
  if (drop == 0) return with_height(heading.wish, 0);
  const Vec3 way = with_height(heading.wish * floor.y, -drop);
  return way * (heading.length / length(way));
}

Vec3 stride_on(std::span<const Plane> planes, const Heading& heading, Vec3 floor) {
  const Vec3 free = along_floor(heading, floor);
  for (const Plane& plane : planes) {
    if (max(plane.gap, 0.f) + dot(plane.normal(), free) < -slop_share * heading.length)
      return ride(planes, {from_above(free), heading.length}, floor);
  }
  return free;
}

const Plane* leading_floor(std::span<const Plane> planes, Vec2 wish) {
  const auto descent = [&](const Plane& a, const Plane& b) { return dot(from_above(a.normal()), wish) * b.normal().y; };
  const Plane* leading = nullptr;
  for (const Plane& plane : planes) {
    if (plane.gap > contact_gap || !plane.supports) continue;
    if (leading == nullptr) leading = &plane;
    const bool may_lead = plane.gap <= max(leading->gap, 0.f) + same_gap || descent(*leading, plane) > 0;
    if (may_lead && descent(plane, *leading) < descent(*leading, plane)) leading = &plane;
  }
  return leading;
}

std::optional<Vec3> best_stride(std::span<const Plane> planes, const Heading& heading, const LocalLimits& limits) {
  const Plane* leading = leading_floor(planes, heading.wish);
  std::optional<Vec3> best;
  if (leading != nullptr) {
    best = stride_on(planes, heading, leading->normal());
    if (planes.size() == 1 || heading.gain(*best) > good_gain) return best;
  }
  const auto consider = [&](std::optional<Vec3> stride) {
    if (stride && (!best || heading.gain(*stride) > heading.gain(*best) + better_gain)) best = stride;
  };
  for (std::size_t i = 0; i < planes.size() && planes[i].gap <= contact_gap; ++i) {
    if (planes[i].supports) {
      if (&planes[i] != leading) consider(stride_on(planes, heading, planes[i].normal()));
      continue;
    }
    for (const Plane& other : planes.first(i)) {
      if (!other.supports) consider(stride_in_crease(planes, heading, limits, planes[i].normal(), other.normal()));
    }
  }
  return best;
}

Vec3 deflect(std::span<const Plane> planes, Vec3 way, float within) {
  HalfSpaces<3, max_planes> touched;
  for (const Plane& plane : planes) {
    if (plane.gap <= within) touched.add(plane.normal(), 0);
  }
  return allowed_move(way, touched.all(), slop_share);
}

float free_run(std::span<const Plane> planes, Vec3 way, float beyond, float limit) {
  for (const Plane& plane : planes) {
    const float closing = -dot(plane.normal(), way);
    if (plane.gap > beyond && closing * limit > plane.gap) limit = plane.gap / closing;
  }
  return limit;
}

}  // namespace sidle::detail
