// Seen from any one place, each triangle lies behind a plane, and the shortest move that clears all those planes frees
// the shape. Seen from where that move ends the planes fit better, so it is repeated until the move gets no shorter.
#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "space/mesh_walk.hpp"
#include "world/narrow_phase.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// Bounds on the work: how often a move is improved, and how many planes are tried each time.
constexpr int max_improvements = 12;
constexpr int max_plane_changes = 16;

/// A straight way out is improved if it is less than this many times as long as the best so far.
constexpr double promising = 2;

/// The moves that have at least `level` along `normal`.
struct Clearance {
  DVec3 normal = {};
  double level = 0;
};

/// The shortest move into some half-spaces, and those of them that it lies on.
struct Corner {
  std::array<Clearance, 3> planes = {};
  std::size_t size = 0;
  DVec3 move = {};
};

/// The point nearest to zero on all the planes, unless they are parallel.
std::optional<DVec3> meeting_point(const Corner& corner) {
  constexpr double least_sine = 0x1p-20;
  const auto& [a, b, c] = corner.planes;
  if (corner.size == 1) return a.normal * a.level;
  const Clearance third = corner.size == 3 ? c : Clearance{cross(a.normal, b.normal)};
  const double volume = dot(cross(a.normal, b.normal), third.normal);
  if (abs(volume) < square(least_sine)) return std::nullopt;
  return (cross(b.normal, third.normal) * a.level + cross(third.normal, a.normal) * b.level +
          cross(a.normal, b.normal) * third.level) *
         (1 / volume);
}

/// With one more half-space, which the corner's move is not in. Nothing, if they have no point in common.
std::optional<Corner> with_plane(const Corner& old, const Clearance& plane, double tolerance) {
  std::optional<Corner> best;
  for (unsigned kept = 0; kept < min(1U << old.size, 7U); ++kept) {
    Corner corner = {{plane}, 1};
    for (std::size_t i = 0; i < old.size; ++i) {
      if ((kept >> i & 1U) != 0) corner.planes[corner.size++] = old.planes[i];
    }
    const std::optional<DVec3> move = meeting_point(corner);
    bool wins = move && (!best || length(*move) < length(best->move));
    for (std::size_t i = 0; wins && i < old.size; ++i) {
      wins = dot(*move, old.planes[i].normal) >= old.planes[i].level - tolerance;
    }
    if (wins) best = {corner.planes, corner.size, *move};
  }
  return best;
}

template <class Visitor>
void for_each_facet(Simd simd, const MeshTree& tree, const BoxPath<3>& box, const Visitor& visit) {
  for_each_triangle(simd, tree, box.start, [&](const Triangle& corners, std::uint32_t /*index*/) {
    visit(Facet({precise(corners[0]), precise(corners[1]), precise(corners[2])}));
  });
}

/// How far a cast shape must go to leave the triangles that it overlaps. It takes what it measures from `effort`.
double longest_exit(Simd simd, const MeshTree& tree, const CastShape<3>& now, std::int64_t& effort) {
  constexpr int measurements_per_facet = 3;
  double longest = 0;
  for_each_facet(simd, tree, path_at_rest(now), [&](const Facet& facet) {
    effort -= measurements_per_facet;
    const bool is_left_sooner =
        longest > 0 && now.separation_after(now.motion * longest, facet).distance > now.radius + slack_of(now).at_start;
    if (!is_left_sooner) longest = max(longest, exit_distance(now, facet));
  });
  return longest;
}

class MeshWayOutSearch {
 public:
  MeshWayOutSearch(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape, int effort)
      : simd_(simd),
        tree_(tree),
        cast_shape_(cast_shape),
        tolerance_(slack_of(cast_shape).at_start / 2),
        effort_(effort) {}

  std::optional<Impact<3>> run(const Impact<3>& deepest) {
    const bool frees = !blocker(deepest.normal * deepest.depth);
    // An axis that is through a triangle may have a shorter way past its edge.
    if (frees && deepest.depth <= cast_shape_.thickness()) return deepest;
    best_ = {.depth = max_magnitude};
    if (frees) best_ = deepest;
    if (!frees) improve({});
    // So near, a surface is too flat to hide another way.
    if (best_.depth > cast_shape_.thickness() / 2) try_all_directions(deepest.normal);
    if (best_.normal == DVec3{}) return std::nullopt;
    // Planes leave a gap to an edge.
    offer(best_.normal * distance_along(best_.normal, best_.depth));
    return best_;
  }

 private:
  /// The triangle that is nearest to the axis after the move, if it is nearer than `distance`.
  std::optional<Facet> nearest(DVec3 move, double distance) {
    const CastShape<3> moved = {.axis = cast_shape_.axis + move,
                                .radius = max(distance, 0.),
                                .magnitude = cast_shape_.magnitude,
                                .box = cast_shape_.box};
    std::optional<Facet> found;
    for_each_facet(simd_, tree_, path_of(moved), [&](const Facet& facet) {
      --effort_;
      const double apart = cast_shape_.separation_after(move, facet).distance;
      if (apart > distance || (apart == distance && !(found && comes_first(facet, *found)))) return;
      distance = apart;
      found = facet;
    });
    return found;
  }

  /// Settles a tie by value, as the order of the visits depends on the vector width.
  static bool comes_first(const Facet& a, const Facet& b) {
    for (std::size_t i = 0; i < 3; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        if (a.corners[i][axis] != b.corners[i][axis]) return a.corners[i][axis] < b.corners[i][axis];
      }
    }
    return false;
  }

  std::optional<Facet> blocker(DVec3 move) { return nearest(move, cast_shape_.radius - tolerance_); }

  /// The shortest move that is in front of every triangle as seen after the move `from`.
  std::optional<DVec3> clearing_move(DVec3 from) {
    std::optional<Corner> corner = Corner{};
    for (int change = 0; corner && change < max_plane_changes && effort_ > 0; ++change) {
      const std::optional<Facet> facet = blocker(corner->move);
      if (!facet) return corner->move;
      const Separation seen = cast_shape_.separation_after(from, *facet);
      const double level = dot(from, seen.normal) + cast_shape_.radius - seen.distance;
      corner = with_plane(*corner, {seen.normal, level}, tolerance_);
    }
    return std::nullopt;
  }

  void improve(DVec3 from) {
    for (int round = 0; round < max_improvements; ++round) {
      const std::optional<DVec3> move = clearing_move(from);
      if (!move) return;
      offer(*move);
      if (from != DVec3{} && length(*move) > length(from) - tolerance_) return;
      from = *move;
    }
  }

  double distance_along(DVec3 direction, double within) {
    CastShape<3> leaving = cast_shape_;
    leaving.motion = direction;
    return distance_past_pieces(leaving, within,
                                [&](const CastShape<3>& now) { return longest_exit(simd_, tree_, now, effort_); });
  }

  /// Along `first`, and towards the faces, edges and corners of a cube. The shortest are improved first.
  /// Whatever the effort, it finds one way.
  void try_all_directions(DVec3 first) {
    constexpr std::array<double, 3> sides = {1, 0, -1};
    constexpr std::size_t centre = 13;
    const auto direction = [&](std::size_t i) {
      return i == centre ? first : unit(DVec3{sides[i % 3], sides[i / 9], sides[i / 3 % 3]});
    };
    std::array<std::pair<double, std::size_t>, 27> ways;
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (effort_ <= 0 && best_.normal != DVec3{}) return;
      const std::size_t index = (centre + i) % ways.size();
      const double within = best_.depth * promising;
      const double distance = distance_along(direction(index), within);
      ways[i] = {distance < within ? distance : unbounded, index};
      offer(direction(index) * distance);
    }
    std::sort(ways.begin(), ways.end());
    for (const auto& [distance, index] : ways) {
      if (distance < best_.depth * promising) improve(direction(index) * distance);
    }
  }

  /// The move frees the shape.
  void offer(DVec3 move) {
    if (move == DVec3{} || length(move) >= best_.depth - tolerance_) return;
    const std::optional<Facet> touched = nearest(move, 2 * cast_shape_.thickness() + 2 * tolerance_);
    if (touched) best_ = {0, length(move), unit(move), cast_shape_.separation_after(move, *touched).point};
  }

  Simd simd_;
  const MeshTree& tree_;
  const CastShape<3>& cast_shape_;
  double tolerance_;     // an overlap of this depth counts as free, so that an exact fit is found
  std::int64_t effort_;  // what is left, in measurements
  Impact<3> best_;       // without a normal until there is one
};

}  // namespace

std::optional<Impact<3>> way_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape,
                                 const Impact<3>& deepest, int effort) {
  return MeshWayOutSearch(simd, tree, cast_shape, effort).run(deepest);
}

std::optional<double> distance_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape) {
  std::int64_t effort = rewind_effort;
  const double distance = distance_past_pieces(cast_shape, unbounded, [&](const CastShape<3>& now) {
    return effort < 0 ? 0 : longest_exit(simd, tree, now, effort);
  });
  return effort >= 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace sidle::detail
