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

FaceContact contact_with(const Piece& piece, const Corner& corner) {
  const DVec2 margin{piece.shape.radius, piece.shape.radius};
  return {.corner = corner,
          .surface = piece.surface,
          .low = piece.offset + piece.shape.low - margin,
          .high = piece.offset + piece.shape.high + margin,
          .squareness = min(corner.sides[0].ahead, corner.sides[0].behind),
          .is_one_way = is_one_way(piece)};
}

/// From a point to the nearest one within the bounds of a piece's corners.
DVec2 way_to_bounds(const Piece& piece, DVec2 point) {
  const DVec2 local = point - piece.offset;
  return lower(upper(local, piece.shape.low), piece.shape.high) - local;
}

/// Whether the bounds alone show that a motion stays beside a piece, as a walk does beside the tiles of its floor.
bool stays_beside(const Piece& piece, const Body& body, DVec2 centre, DVec2 motion, double tolerance) {
  const DVec2 way = way_to_bounds(piece, centre);
  const double margin = piece.shape.radius - tolerated_depth(tolerance);
  return (way.x * motion.x <= 0 && abs(way.x) > max(body.half_size.x + margin, 0.0)) ||
         (way.y * motion.y <= 0 && abs(way.y) > max(body.half_size.y + margin, 0.0));
}

/// Whether they show that a circle does not touch it.
bool is_out_of_touch(const Piece& piece, const Body& body, DVec2 centre, double tolerance) {
  if (!body.is_round) return false;
  const DVec2 way = way_to_bounds(piece, centre);
  return dot(way, way) > square(body.half_size.x + piece.shape.radius + 2 * tolerance);
}

}  // namespace

template <class Visitor>
void BodySpace::for_each_piece_near(DVec2 centre, DVec2 motion, const float& limit, const Visitor& visit_piece,
                                    double margin) const {
  const double leeway =
      margin + 3 * tolerance_ + float_rounding * (abs(motion.x) + abs(motion.y) + abs(centre.x) + abs(centre.y));
  const DVec2 half_size = precise(body_.half_size) + DVec2{leeway, leeway};
  const BoxPath<2> path({rounded(centre - half_size), rounded(centre + half_size)}, rounded(motion), false);
  const Bounds2 way = grown(bounds_of(rounded(centre), rounded(centre + motion)), splat<2>(static_cast<float>(leeway)));
  if (context_.nearby != nullptr && context_.nearby->lists_all_on(way)) {
    context_.nearby->for_each_solid(context_.world, [&](const Collider<2>& collider) {
      if (is_on_path(context_.filter, collider, path, limit))
        for_each_piece(collider, tiles_of(context_.filter), path, limit, visit_piece);
    });
  } else {
    for_each_piece(context_.world, context_.filter, path, limit, visit_piece);
  }
  for (const Fence<2>& fence : context_.fences) {
    const DVec2 facing = precise(fence.normal);
    if (fence.gap + dot(facing, centre - start_) + min(dot(facing, motion), 0.0) > leeway) continue;
    const DVec2 normal = unit(facing);
    const DVec2 abreast = centre - normal * (dot(normal, centre - start_) + support_of(body_, normal) + fence.gap);
    const double width = fence_widths * (half_size.x + half_size.y) + abs(motion.x) + abs(motion.y);
    // Of two that bear it equally, it is then on the nearer, as on colliders.
    const DVec2 middle = abreast + perpendicular(normal) * clamp<double>(fence.aside, -width / 2, width / 2);
    visit_piece({wall_behind(normal, width), middle, {}, {.tag = fence.tag, .character = fence.character}});
  }
}

template <class Visitor>
void BodySpace::for_each_obstacle(DVec2 centre, DVec2 motion, const float& limit, const Visitor& visit,
                                  double margin) const {
  const auto visit_piece = [&](const Piece& piece) { visit(Obstacle(piece, body_, centre, tolerance_), piece); };
  for_each_piece_near(centre, motion, limit, visit_piece, margin);
}

inline std::optional<Corner> BodySpace::touched(const Obstacle& obstacle, const Piece& piece, DVec2 centre) const {
  std::optional<Corner> corner = obstacle.touched();
  if (obstacle.is_rounded_one_way() && corner && is_joint(piece, corner->sides[0], centre)) corner.reset();
  return corner;
}

/// The rims and ridges of a one-way surface bear like solid ones. The corners within a surface that the body is passing
/// through do not, or it would catch on them.
bool BodySpace::is_joint(const Piece& piece, const Face& face, DVec2 centre) const {
  if (!face.is_arc()) return false;
  const DVec2 point = touch_point_of(body_, face.normal) - face.normal * face.gap;
  DVec2 onwards = {};  // towards the middle of the piece
  for (const DVec2 corner : std::span(piece.shape.corners.data(), piece.shape.size))
    onwards = onwards + piece.offset + corner - centre - point;
  bool is_within = false;
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& other, const Piece& /*piece*/) {
    is_within = is_within || other.leads_to(point, onwards);
  });
  return is_within;
}

bool BodySpace::holds_at(const Piece& piece, DVec2 centre) const {
  return touched(Obstacle(piece, body_, centre, tolerance_), piece, centre).has_value();
}

/// The share of `motion` that one obstacle leaves.
inline double BodySpace::free_share(const Obstacle& obstacle, const Piece& piece, DVec2 centre, DVec2 motion,
                                    double distance) const {
  const std::optional<double> share = obstacle.time_of_impact(motion, distance);
  return share && (!obstacle.is_rounded_one_way() || holds_at(piece, centre + motion * *share)) ? *share : 1;
}

Depths BodySpace::find_contacts(DVec2 centre, Manifold& manifold) const {
  Depths depths;
  for (const bool is_merged : {false, true}) {
    manifold.clear(is_merged);
    for_each_piece_near(centre, {}, whole_path, [&](const Piece& piece) {
      if (is_out_of_touch(piece, body_, centre, tolerance_)) return;
      const Obstacle obstacle(piece, body_, centre, tolerance_);
      if (const std::optional<Corner> corner = touched(obstacle, piece, centre)) {
        depths.solid = max(depths.solid, obstacle.depth());
        manifold.add(contact_with(piece, *corner));
      } else if (obstacle.depth_past_one_way() > 0) {
        depths.one_way = min(depths.one_way, obstacle.depth_past_one_way());
      }
    });
    if (!manifold.has_overflowed()) break;
  }
  manifold.tidy(tolerance_);
  return depths;
}

// A pass for each surface needs no memory, and gives an order that does not depend on the shape of a tree.
void BodySpace::for_each_contact(DVec2 centre, FunctionRef<const FaceContact&> visit) const {
  using Identity = decltype(identity_of({}));
  Manifold own;
  std::optional<Identity> done;
  do {
    std::optional<Identity> next;
    own.clear();
    for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
      const Identity identity = identity_of(piece.surface);
      if ((done && identity <= *done) || (next && identity > *next)) return;
      const std::optional<Corner> corner = touched(obstacle, piece, centre);
      if (!corner) return;
      if (identity != next) own.clear();
      next = identity;
      own.add(contact_with(piece, *corner));
    });
    own.tidy(tolerance_);
    for (const FaceContact& contact : own.contacts()) visit(contact);
    done = next;
  } while (done);
}

FreeRun BodySpace::cast(DVec2 centre, DVec2 direction, double distance) const {
  assert(is_unit(rounded(direction)) || direction == DVec2{});
  const DVec2 motion = direction * distance;
  double share = 1;
  float limit = whole_path;
  bool is_alone = true;
  for_each_piece_near(centre, motion, limit, [&](const Piece& piece) {
    is_alone = false;
    if (stays_beside(piece, body_, centre, motion, tolerance_)) return;
    const Obstacle obstacle(piece, body_, centre, tolerance_);
    share = min(share, free_share(obstacle, piece, centre, motion, distance));
    limit = min(static_cast<float>(share) * BoxPath<2>::leeway, whole_path);
  });
  return {distance * share, is_alone};
}

DVec2 BodySpace::free_roll(const Roll& roll, DVec2 end) const {
  const DVec2 centre = roll.place(roll.start());
  const double bulge = roll.radius() * (1 - length(roll.start() + end) / 2);
  const auto meet = [&](const Obstacle& obstacle, const Piece& piece) {
    const DVec2 met = obstacle.end_of_roll(roll, end);
    if (!obstacle.is_rounded_one_way() || (met != end && holds_at(piece, roll.place(met)))) end = met;
    end = obstacle.end_of_rim(roll, end);
  };
  for_each_obstacle(centre, roll.place(end) - centre, whole_path, meet, bulge);
  return end;
}

double BodySpace::way_round(DVec2 centre, DVec2 direction, DVec2 aside) const {
  double furthest = 0;
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    const std::optional<Corner> corner = touched(obstacle, piece, centre);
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
  const double slight = max(tolerance_, rounding());
  Search state{centre, depth <= slight ? 4 * slight : depth + size, std::nullopt};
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
  if (exit_count == 0 && passes_only_overlaps(state.centre, push) && keeps_its_side(state.centre, push)) {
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

/// It may graze the others, as a way out of a wedge does.
bool BodySpace::passes_only_overlaps(DVec2 centre, DVec2 push) const {
  const Vec2 graze = splat<2>(static_cast<float>(max(tolerated_depth(tolerance_), far_rounding_of(body_))));
  const BodySpace slim = with({upper(body_.half_size - graze, body_.half_size / 2), body_.is_round});
  const double distance = length(push);
  bool passes = true;
  for_each_obstacle(centre, push, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    if (obstacle.depth() > tolerated_depth(tolerance_) || obstacle.depth_past_one_way() > tolerance_) return;
    const double share =
        slim.free_share(Obstacle(piece, slim.body_, centre, tolerance_), piece, centre, push, distance);
    passes = passes && (1 - share) * distance <= tolerance_;
  });
  return passes;
}

/// The centre crosses no surface, and the body squeezes through no slit. Only a centre that is buried has no side yet:
/// it may leave through the collider that it is in.
bool BodySpace::keeps_its_side(DVec2 centre, DVec2 push) const {
  const double distance = length(push);
  const auto speck_size = static_cast<float>(2 * tolerance_);
  const Body speck = {{speck_size, speck_size}};
  const auto is_buried_in = [&](std::optional<ColliderId> collider) {
    bool is_inside = false;
    for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& /*obstacle*/, const Piece& piece) {
      is_inside = is_inside || (collider.value_or(piece.surface.collider) == piece.surface.collider &&
                                Obstacle(piece, speck, centre, tolerance_).depth() > tolerated_depth(tolerance_));
    });
    return is_inside;
  };

  bool crosses = false;
  std::array<bool, 2> is_scraped = {};  // on either hand
  for_each_obstacle(centre, {}, whole_path, [&](const Obstacle& obstacle, const Piece& piece) {
    if (crosses || obstacle.depth() <= tolerated_depth(tolerance_)) return;
    const Obstacle core(piece, speck, centre, tolerance_);
    crosses =
        core.depth() <= tolerance_ && core.time_of_impact(push, distance) && !is_buried_in(piece.surface.collider);
    if (min(dot(obstacle.nearest().normal, push), dot(core.nearest().normal, push)) > least_approach * distance) return;
    const DVec2 middle = piece.offset + (piece.shape.low + piece.shape.high) * 0.5;
    is_scraped[cross(push, middle - centre) < 0 ? 0 : 1] = true;
  });
  // A free body that still covers its old centre has nothing between the two.
  const bool covers_centre = body_.is_round ? distance <= body_.half_size.x
                                            : abs(push.x) <= body_.half_size.x && abs(push.y) <= body_.half_size.y;
  return !crosses && (covers_centre || !is_scraped[0] || !is_scraped[1] || is_buried_in(std::nullopt));
}

}  // namespace sidle::detail
