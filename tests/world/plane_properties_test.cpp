// Holds the 2D queries against plain geometry on whole outlines, which knows nothing of pieces, cells or trees.
#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/world.hpp>

#include "support/dice.hpp"

namespace sidle::test::in_the_plane {
namespace {

using Point = std::complex<double>;
constexpr double tolerance = 1e-3;

Point point_of(Vec2 v) { return {v.x, v.y}; }
double cross(Point a, Point b) { return (std::conj(a) * b).imag(); }

/// All that is within `radius` of an outline. A polyline goes there and back again, so it has no inside.
struct Figure {
  std::vector<Point> points;
  double radius = 0;

  Point after(std::size_t i) const { return points[(i + 1) % points.size()]; }

  Figure placed(Point at, Rotation2 rotation = {}, double scale = 1) const {
    Figure figure = {points, radius * scale};
    for (Point& point : figure.points) point = at + point * Point(rotation.cos, rotation.sin) * scale;
    return figure;
  }

  bool holds(Point p) const {
    bool inside = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point a = points[i] - p;
      const Point b = after(i) - p;
      if ((a.imag() > 0) != (b.imag() > 0) && (cross(a, b) > 0) == (b.imag() > 0)) inside = !inside;
    }
    return inside;
  }
};

double squared_distance(Point p, Point a, Point b) {
  const double share = a == b ? 0 : std::clamp((std::conj(b - a) * (p - a)).real() / std::norm(b - a), 0., 1.);
  return std::norm(a + (b - a) * share - p);
}

/// At most zero if they meet.
double gap(const Figure& f, const Figure& g) {
  double least = f.holds(g.points[0]) || g.holds(f.points[0]) ? 0 : 1e30;
  for (std::size_t i = 0; i < f.points.size(); ++i) {
    for (std::size_t j = 0; j < g.points.size(); ++j) {
      const auto [a, b, c, d] = std::array{f.points[i], f.after(i), g.points[j], g.after(j)};
      if (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) least = 0;
      least = std::min({least, squared_distance(a, c, d), squared_distance(c, a, b)});
    }
  }
  return std::sqrt(least) - f.radius - g.radius;
}

double gap(const Figure& f, const std::vector<Figure>& figures) {
  double least = 1e30;
  for (const Figure& g : figures) least = std::min(least, gap(f, g));
  return least;
}

/// A box, a circle or a capsule is made smaller by `inset` on every side.
Figure figure_of(const Shape2& shape, double inset = 0) {
  if (const auto* box = shape.get_if<Box2>()) {
    const Point half = point_of(box->size) / 2. - Point(inset, inset);
    return {{half, -std::conj(half), -half, std::conj(half)}};
  }
  if (const auto* circle = shape.get_if<Circle2>()) return {{0}, std::max(circle->radius - inset, 0.)};
  if (const auto* capsule = shape.get_if<Capsule2>()) {
    const Point end(0, capsule->height / 2 - capsule->radius);
    return {{end, -end}, capsule->radius - inset};
  }
  const auto* line = shape.get_if<Polyline2>();
  Figure figure;
  for (const Vec2 v : line != nullptr ? line->points() : shape.get_if<Polygon2>()->points()) {
    figure.points.push_back(point_of(v));
  }
  // A convex one is made smaller too, if by less.
  const Point middle =
      std::accumulate(figure.points.begin(), figure.points.end(), Point()) / static_cast<double>(figure.points.size());
  for (Point& point : figure.points) point += (middle - point) * inset;
  for (std::size_t i = figure.points.size() - 2; line != nullptr && i > 0; --i)
    figure.points.push_back(figure.points[i]);
  return figure;
}

Vec2 within(Dice& dice, float reach) { return {dice.between(-reach, reach), dice.between(-reach, reach)}; }
Rotation2 any_rotation(Dice& dice) { return dice.below(2) == 0 ? Rotation2{} : Rotation2::by(dice.between(-3, 3)); }

std::vector<Vec2> star(Dice& dice, float reach) {
  std::vector<Vec2> points(3 + dice.below(12));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float degrees = 360 * static_cast<float>(i) / static_cast<float>(points.size());
    points[i] = Rotation2::by(radians(degrees)) * Vec2{dice.between(0.3f, 1) * reach, 0};
  }
  return points;
}

/// Points on an ellipse that lies off the origin, either way round.
Polygon2 any_convex_polygon(Dice& dice) {
  std::vector<Vec2> points(3 + dice.below(dice.below(8) == 0 ? 62 : 10));
  const Vec2 centre = within(dice, 2);
  const Vec2 radii = {dice.between(0.5f, 2), dice.below(2) == 0 ? 1.f : -1.f};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float turns = (static_cast<float>(i) + dice.between(0, 0.5f)) / static_cast<float>(points.size());
    const Vec2 on_circle = Rotation2::by(radians(360 * turns)) * Vec2{1, 0};
    points[i] = centre + Vec2{on_circle.x * radii.x, on_circle.y * radii.y};
  }
  return *Polygon2::create(points);
}

/// The first three kinds can move.
TileShape any_shape(Dice& dice, std::size_t kinds, float reach) {
  const float a = dice.between(0.1f, reach);
  const float b = dice.between(0.1f, reach);
  switch (dice.below(kinds)) {
    case 0: return {.shape = Box2{{a, b}}};
    case 1: return {.shape = Circle2{a / 2}};
    case 2: return {.shape = Capsule2{.radius = a / 3, .height = a + b}};
    case 3: return {.shape = *Polygon2::create(star(dice, reach))};
    default: return {.shape = *Polyline2::create(star(dice, reach))};
  }
}

Shape2 shape_of(const TileShape& part) {
  return std::visit([](const auto& kind) { return Shape2(kind); }, part.shape);
}

Figure flipped(Figure figure, Tile tile, Point size) {
  for (Point& p : figure.points) {
    if (tile.flip_diagonal) p = {p.imag() / size.imag() * size.real(), p.real() / size.real() * size.imag()};
    p = {tile.flip_x ? size.real() - p.real() : p.real(), tile.flip_y ? size.imag() - p.imag() : p.imag()};
  }
  return figure;
}

/// A world, and the figures of each collider by its index.
struct Scenery {
  World2 world;
  std::vector<std::vector<Figure>> figures;
  std::vector<Cell> cells;  // of each figure of the grid, which is the first collider

  explicit Scenery(Dice& dice) {
    add_grid(dice);
    for (int i = 0; i < 6; ++i) {
      const ColliderDef2 def = {.shape = shape_of(any_shape(dice, 5, 3)),
                                .position = within(dice, 12),
                                .rotation = any_rotation(dice),
                                .scale = dice.below(2) == 0 ? 1 : dice.between(0.5f, 2)};
      world.add(def);
      figures.push_back({figure_of(def.shape).placed(point_of(def.position), def.rotation, def.scale)});
    }
  }

  void add_grid(Dice& dice) {
    const Vec2 size = {dice.between(1, 2), dice.between(1, 2)};
    TileGridDef def = {.width = 9, .height = 7, .tile_size = size};
    std::vector<Figure> kinds = {figure_of(Box2{size}).placed(point_of(size) / 2.)};
    for (std::uint32_t id = 2; id <= 4; ++id) {
      TileShape part = any_shape(dice, 5, 1.2f);
      part.position = size / 2 + within(dice, 0.5f);
      part.rotation = any_rotation(dice);
      def.kinds.push_back({.id = id, .shapes = {part}});
      kinds.push_back(figure_of(shape_of(part)).placed(point_of(part.position), part.rotation));
    }
    const Vec2 origin = within(dice, 3) - Vec2{6, 5};
    const ColliderId grid = world.add({.shape = *TileGrid::create(def), .position = origin});
    figures.emplace_back();
    for (int i = 0; i < def.width * def.height; ++i) {
      if (dice.below(3) != 0) continue;
      const Cell cell = {i % def.width, i / def.width};
      const auto id = static_cast<std::uint32_t>(std::max<std::size_t>(dice.below(5), 1));
      const Tile tile = {id, dice.below(2) == 0, dice.below(2) == 0, dice.below(2) == 0};
      world.set_tile(grid, cell, tile);
      cells.push_back(cell);
      const Point corner = point_of(origin) + Point(cell.x * double{size.x}, cell.y * double{size.y});
      figures[0].push_back(flipped(kinds[id - 1], tile, point_of(size)).placed(corner));
    }
  }
};

struct Trip {
  Shape2 shape;
  Pose2 pose;
  Vec2 motion;

  explicit Trip(Dice& dice)
      : shape(dice.below(4) == 0 ? Shape2{} : shape_of(any_shape(dice, 3, 2))),
        pose{within(dice, 13), any_rotation(dice)},
        motion(within(dice, dice.below(2) == 0 ? 3 : 30)) {
    if (dice.below(4) == 0) motion[static_cast<int>(dice.below(2))] = 0;
  }

  Figure at(double fraction, double inset = 0) const {
    return figure_of(shape, inset).placed(point_of(pose.position) + point_of(motion) * fraction, pose.rotation);
  }

  /// The least gap up to a share of the motion. The start and the trails of its edges cover all that is swept.
  double least_gap(const std::vector<Figure>& figures, double fraction) const {
    const Figure start = at(0, tolerance);
    const Point way = point_of(motion) * fraction;
    double least = gap(start, figures);
    for (std::size_t i = 0; i < start.points.size(); ++i) {
      const Figure trail = {{start.points[i], start.after(i), start.after(i) + way, start.points[i] + way},
                            start.radius};
      least = std::min(least, gap(trail, figures));
    }
    return least;
  }
};

void check_sweep(const Scenery& scenery, const Trip& trip) {
  std::array<Hit2, 8> hits;
  const std::size_t count = scenery.world.sweep_all(trip.shape, trip.pose, trip.motion, hits);
  const auto first = scenery.world.sweep(trip.shape, trip.pose, trip.motion);
  ASSERT_EQ(first.has_value(), count > 0);
  ASSERT_TRUE(!first || (first->collider == hits[0].collider && first->normal == hits[0].normal));
  std::vector<double> free(scenery.figures.size(), 1);
  for (const Hit2& hit : std::span(hits).first(count)) {
    const std::vector<Figure>& figures = scenery.figures[hit.collider.index];
    free[hit.collider.index] = hit.fraction - tolerance / length(trip.motion);
    ASSERT_LT(gap(trip.at(hit.fraction), figures), tolerance);
    ASSERT_NEAR(length(hit.normal), 1, 1e-6);
    if (hit.fraction == 0) continue;
    ASSERT_LT(dot(hit.normal, trip.motion), 0);
    ASSERT_LT(gap({{point_of(hit.point)}}, figures), tolerance);
    ASSERT_LT(gap({{point_of(hit.point)}}, trip.at(hit.fraction)), tolerance);
    ASSERT_GT(gap({{point_of(hit.point) - point_of(hit.normal) * tolerance}}, trip.at(hit.fraction)), 0);
  }
  for (std::size_t i = 0; i < free.size(); ++i) {
    ASSERT_TRUE(free[i] <= 0 || trip.least_gap(scenery.figures[i], free[i]) > 0) << "collider " << i;
  }
}

void check_overlap(const Scenery& scenery, const Trip& trip) {
  std::array<Contact2, 8> contacts;
  const std::size_t count = scenery.world.overlap(trip.shape, trip.pose, contacts);
  ASSERT_EQ(scenery.world.fits(trip.shape, trip.pose), count == 0);
  std::vector<bool> met(scenery.figures.size());
  for (const Contact2& contact : std::span(contacts).first(count)) {
    const std::vector<Figure>& figures = scenery.figures[contact.collider.index];
    met[contact.collider.index] = true;
    ASSERT_LE(gap(trip.at(0), figures), 0);
    ASSERT_GT(contact.depth, 0);
    const Shape2 shape = scenery.world.get(contact.collider)->shape;
    if (!shape.get_if<Box2>() && !shape.get_if<Circle2>() && !shape.get_if<Capsule2>()) continue;
    const Figure freed = trip.at(0).placed(point_of(contact.normal) * (contact.depth + tolerance));
    ASSERT_NEAR(gap(freed, figures), tolerance, tolerance / 10);
  }
  for (std::size_t i = 0; i < met.size(); ++i) {
    ASSERT_TRUE(met[i] || gap(trip.at(0, tolerance), scenery.figures[i]) > 0) << "collider " << i;
  }
}

void check_cells(const Scenery& scenery, const Trip& trip) {
  std::array<Surface2, 64> found;
  const std::size_t count = scenery.world.overlap_cells(trip.shape, trip.pose, found);
  std::size_t next = 0;
  for (std::size_t i = 0; i < scenery.cells.size(); ++i) {
    if (next < count && found[next].cell == scenery.cells[i]) {
      ASSERT_LE(gap(trip.at(0), scenery.figures[0][i]), 0);
      ++next;
    } else {
      ASSERT_GT(gap(trip.at(0, tolerance), scenery.figures[0][i]), 0);
    }
  }
  ASSERT_EQ(next, count);
}

/// The polygon fits where a sweep stops it, and where the way out of one collider leads.
void check_polygon_fits(const Scenery& scenery, const Trip& trip) {
  const auto moved = [&](Vec2 by) { return Pose2(trip.pose.position + by, trip.pose.rotation); };
  Contact2 contact;
  if (scenery.world.overlap(trip.shape, trip.pose, {&contact, 1}) == 0) {
    const auto hit = scenery.world.sweep(trip.shape, trip.pose, trip.motion);
    ASSERT_TRUE(scenery.world.fits(trip.shape, moved(trip.motion * (hit ? hit->fraction : 1))));
    return;
  }
  const Filter alone = {.predicate = [&](ColliderId id, std::uint64_t) { return id == contact.collider; }};
  ASSERT_TRUE(scenery.world.fits(trip.shape, moved(contact.normal * contact.depth), alone));
  for (int degrees = 0; degrees < 360 && contact.depth > 0.01f; degrees += 45) {
    const Vec2 shorter = Rotation2::by(radians(static_cast<float>(degrees))) * contact.normal * (contact.depth - 0.01f);
    ASSERT_FALSE(scenery.world.fits(trip.shape, moved(shorter), alone));
  }
}

TEST(PlaneProperties, QueriesOfConvexPolygonsAgreeWithBruteForce) {
  for (std::uint32_t seed = 0; seed < 20 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Scenery scenery(dice);
    for (int i = 0; i < 20 && !HasFailure(); ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << i);
      Trip trip(dice);
      trip.shape = any_convex_polygon(dice);
      check_sweep(scenery, trip);
      check_overlap(scenery, trip);
      check_cells(scenery, trip);
      check_polygon_fits(scenery, trip);
    }
  }
}

TEST(PlaneProperties, QueriesAgreeWithBruteForce) {
  for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    Dice dice(seed);
    const Scenery scenery(dice);
    for (int i = 0; i < 100 && !HasFailure(); ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << i);
      const Trip trip(dice);
      check_sweep(scenery, trip);
      check_overlap(scenery, trip);
      check_cells(scenery, trip);
    }
  }
}

TEST(PlaneProperties, APolygonOnALatticeIsRefusedOrSolidExactlyInsideItsOutline) {
  Dice dice(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::vector<Vec2> points(4 + dice.below(6));
    for (Vec2& point : points) point = {static_cast<float>(dice.below(4)), static_cast<float>(dice.below(4))};
    const Result<Polygon2> polygon = Polygon2::create(points);
    if (!polygon) continue;
    ++accepted;
    World2 world;
    world.add({.shape = *polygon});
    const Figure figure = figure_of(*polygon);
    for (int i = 0; i < 20; ++i) {
      const Vec2 at = {0.113f + 0.2f * static_cast<float>(dice.below(15)),
                       0.057f + 0.2f * static_cast<float>(dice.below(15))};
      ASSERT_EQ(world.fits({}, at), !figure.holds(point_of(at))) << "round " << round;
    }
  }
  EXPECT_GT(accepted, 2000);
}

}  // namespace
}  // namespace sidle::test::in_the_plane
