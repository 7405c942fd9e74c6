#include "movement/cast/body_space.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// A way out is made of at most this many pushes, each out of one obstacle.
constexpr int max_pushes = 4;

// A fence is laid out this many bodies wide. One leg follows it no further.
constexpr double fence_widths = 64;

/// A square with the middle of one side at the origin.
Convex wall_behind(DVec2 normal, double width) {
  const DVec2 along = perpendicular(normal);
  Convex wall{.size = 4, .normals = {normal, along, -normal, -along}};
  wall.corners = {-along * width, along * width, (along - normal * 2) * width, (-along - normal * 2) * width};
  wall.low = lower(lower(wall.corners[0], wall.corners[1]), lower(wall.corners[2], wall.corners[3]));
  wall.high = upper(upper(wall.corners[0], wall.corners[1]), upper(wall.corners[2], wall.corners[3]));
  return wall;
}

}  // namespace

template <class Visitor>
void BodySpace::for_each_obstacle(DVec2 centre, DVec2 motion, const float& limit, const Visitor& visit) const {
  const double spare =
      3 * tolerance_ + float_rounding * (abs(motion.x) + abs(motion.y) + abs(centre.x) + abs(centre.y));
  const DVec2 half_size = precise(body_.half_size) + DVec2{spare, spare};
  const BoxPath<2> path({rounded(centre - half_size), rounded(centre + half_size)}, rounded(motion), false);
  const auto visit_piece = [&](const Piece& piece) { visit(Obstacle(piece, body_, centre, tolerance_), piece); };
  for_each_piece(context_.world, context_.filter, path, limit, visit_piece);
  for (const Fence<2>& fence : context_.fences) {
    const DVec2 normal = unit(precise(fence.normal));
    const DVec2 abreast = centre - normal * (dot(normal, centre - start_) + support_of(body_, normal) + fence.gap);
    const double width = fence_widths * (half_size.x + half_size.y) + abs(motion.x) + abs(motion.y);
    visit_piece({wall_behind(normal, width), abreast, {}, {.tag = fence.tag, .character = fence.character}});
  }
}

double BodySpace::find_contacts(DVec2 centre, Manifold& manifold) const {
  double deepest = 0;
  manifold.clear();
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    const std::optional<Corner> corner = obstacle.touched();
    if (!corner) return;
    deepest = max(deepest, obstacle.depth());
    const DVec2 margin{piece.shape.radius, piece.shape.radius};
    manifold.add({.corner = *corner,
                  .surface = piece.surface,
                  .low = piece.offset + piece.shape.low - margin,
                  .high = piece.offset + piece.shape.high + margin,
                  .squareness = min(corner->sides[0].ahead, corner->sides[0].behind),
                  .is_one_way = is_one_way(piece)});
  });
  manifold.tidy();
  return deepest;
}

double BodySpace::free_run(DVec2 centre, DVec2 direction, double distance) const {
  assert(is_unit(rounded(direction)) || direction == DVec2{});
  const DVec2 motion = direction * distance;
  double share = 1;
  float limit = whole_path;
  for_each_obstacle(centre, motion, limit, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    share = min(share, obstacle.time_of_impact(motion, distance).value_or(1));
    limit = min(static_cast<float>(share) * BoxPath<2>::leeway, whole_path);
  });
  return distance * share;
}

double BodySpace::way_round(DVec2 centre, DVec2 direction, DVec2 aside) const {
  double furthest = 0;
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    const std::optional<Corner> corner = obstacle.touched();
    if (corner && corner->blocks(direction)) furthest = max(furthest, obstacle.reach_along(aside));
  });
  return furthest;
}

struct BodySpace::Search {
  DVec2 centre;
  double longest;  // no push that is longer is of use
  std::optional<DVec2> best;
};

std::optional<DVec2> BodySpace::depenetration(DVec2 centre, double depth) const {
  const double size = 2 * (double{body_.half_size.x} + body_.half_size.y);
  Search state{centre, depth <= tolerance_ ? 4 * tolerance_ : depth + size, std::nullopt};
  search(state, {}, {}, max_pushes);
  return state.best;
}

/// Every way out leaves the deepest obstacle by one of its sides. `held` is the normal of the side that was left last.
void BodySpace::search(Search& state, DVec2 push, DVec2 held, int pushes_left) const {
  std::array<Obstacle::Edge, Obstacle::max_sides> exits{};
  std::size_t exit_count = 0;
  std::tuple deepest(tolerated_depth(tolerance_), 0.0, 0.0);
  for_each_obstacle(state.centre + push, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    const DVec2 place = piece.offset + piece.shape.low + piece.shape.high;
    if (const std::tuple rank(obstacle.depth(), place.y, place.x); rank > deepest) {
      deepest = rank;
      const auto own_exits = obstacle.exits();
      exit_count = own_exits.size();
      std::copy(own_exits.begin(), own_exits.end(), exits.begin());
    }
  });
  if (exit_count == 0 && passes_only_overlaps(state.centre, push)) {
    state.best = push;
    state.longest = length(push) * (1 - least_approach);
  }
  if (pushes_left == 0) return;
  for (const Obstacle::Edge& exit : std::span(exits.data(), exit_count)) {
    // A push that would undo the last one goes along that side instead.
    const bool undoes = dot(exit.normal, held) < -least_approach;
    const DVec2 way = undoes ? perpendicular(held) : exit.normal;
    if (abs(dot(way, exit.normal)) < least_approach) continue;
    const DVec2 next = push - way * (exit.gap / dot(way, exit.normal));
    if (length(next) <= state.longest) search(state, next, exit.normal, pushes_left - 1);
  }
}

bool BodySpace::passes_only_overlaps(DVec2 centre, DVec2 push) const {
  const double distance = length(push);
  bool passes = true;
  for_each_obstacle(centre, push, whole_path, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    if (obstacle.depth() <= tolerated_depth(tolerance_) &&
        (1 - obstacle.time_of_impact(push, distance).value_or(1)) * distance > tolerance_)
      passes = false;
  });
  return passes;
}

}  // namespace sidle::detail
