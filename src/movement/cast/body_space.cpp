#include "movement/cast/body_space.hpp"

#include <algorithm>
#include <tuple>

namespace sidle::detail {
namespace {

// A way out is made of at most this many pushes, each out of one obstacle.
constexpr int max_pushes = 4;

// A fence is laid out this many bodies wide. One leg follows it no further.
constexpr double fence_widths = 64;

/// A square with the middle of one side at the origin.
Convex wall_behind(Precise2 normal, double width) {
  const Precise2 along = perpendicular(normal);
  Convex wall{.size = 4, .normals = {normal, along, -normal, -along}};
  wall.corners = {-along * width, along * width, (along - normal * 2) * width, (-along - normal * 2) * width};
  wall.low = lower(lower(wall.corners[0], wall.corners[1]), lower(wall.corners[2], wall.corners[3]));
  wall.high = upper(upper(wall.corners[0], wall.corners[1]), upper(wall.corners[2], wall.corners[3]));
  return wall;
}

}  // namespace

template <class Visitor>
void BodySpace::for_each_obstacle(Precise2 centre, Precise2 motion, const float& limit, const Visitor& visit) const {
  const double spare = 3 * play_ + float_rounding * (abs(motion.x) + abs(motion.y) + abs(centre.x) + abs(centre.y));
  const Precise2 half_size = precise(body_.half_size) + Precise2{spare, spare};
  const BoxPath<2> path({rounded(centre - half_size), rounded(centre + half_size)}, rounded(motion), false);
  const auto visit_piece = [&](const Piece& piece) { visit(Obstacle(piece, body_, centre, play_), piece); };
  for_each_piece(stage_.world, stage_.filter, path, limit, visit_piece);
  for (const Fence<2>& fence : stage_.fences) {
    const Precise2 normal = unit(precise(fence.normal));
    const Precise2 abreast = centre - normal * (dot(normal, centre - start_) + support_of(body_, normal) + fence.gap);
    const double width = fence_widths * (half_size.x + half_size.y) + abs(motion.x) + abs(motion.y);
    visit_piece({wall_behind(normal, width), abreast, {}, {.tag = fence.tag, .character = fence.character}});
  }
}

double BodySpace::feel(Precise2 centre, Touching& touching) const {
  double deepest = 0;
  touching.clear();
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    const std::optional<Corner> corner = obstacle.touched();
    if (!corner) return;
    deepest = max(deepest, obstacle.depth());
    const Precise2 margin{piece.shape.radius, piece.shape.radius};
    touching.add({.corner = *corner,
                  .surface = piece.surface,
                  .low = piece.offset + piece.shape.low - margin,
                  .high = piece.offset + piece.shape.high + margin,
                  .squareness = min(corner->sides[0].ahead, corner->sides[0].behind),
                  .is_one_way = is_one_way(piece)});
  });
  touching.tidy();
  return deepest;
}

double BodySpace::free_run(Precise2 centre, Precise2 direction, double distance) const {
  const Precise2 motion = direction * distance;
  double share = 1;
  float limit = whole_path;
  for_each_obstacle(centre, motion, limit, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    share = min(share, obstacle.arrival(motion, distance).value_or(1));
    limit = min(static_cast<float>(share) * BoxPath<2>::leeway, whole_path);
  });
  return distance * share;
}

double BodySpace::way_round(Precise2 centre, Precise2 direction, Precise2 aside) const {
  double furthest = 0;
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    const std::optional<Corner> corner = obstacle.touched();
    if (corner && corner->blocks(direction)) furthest = max(furthest, obstacle.reach_along(aside));
  });
  return furthest;
}

struct BodySpace::Search {
  Precise2 centre;
  double longest;  // no push that is longer is of use
  std::optional<Precise2> best;
};

std::optional<Precise2> BodySpace::way_out(Precise2 centre, double depth) const {
  const double size = 2 * (double{body_.half_size.x} + body_.half_size.y);
  Search state{centre, depth <= play_ ? 4 * play_ : depth + size, std::nullopt};
  search(state, {}, {}, max_pushes);
  return state.best;
}

/// Every way out leaves the deepest obstacle by one of its sides. `held` is the normal of the side that was left last.
void BodySpace::search(Search& state, Precise2 push, Precise2 held, int pushes_left) const {
  std::array<Obstacle::Edge, Obstacle::max_sides> exits{};
  std::size_t exit_count = 0;
  std::tuple deepest(tolerated_depth(play_), 0.0, 0.0);
  for_each_obstacle(state.centre + push, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    const Precise2 place = piece.offset + piece.shape.low + piece.shape.high;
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
    const Precise2 way = undoes ? perpendicular(held) : exit.normal;
    if (abs(dot(way, exit.normal)) < least_approach) continue;
    const Precise2 next = push - way * (exit.gap / dot(way, exit.normal));
    if (length(next) <= state.longest) search(state, next, exit.normal, pushes_left - 1);
  }
}

bool BodySpace::passes_only_overlaps(Precise2 centre, Precise2 push) const {
  const double distance = length(push);
  bool passes = true;
  for_each_obstacle(centre, push, whole_path, [&](const Obstacle& obstacle, const Piece& /*piece*/) {
    if (obstacle.depth() <= tolerated_depth(play_) &&
        (1 - obstacle.arrival(push, distance).value_or(1)) * distance > play_)
      passes = false;
  });
  return passes;
}

}  // namespace sidle::detail
