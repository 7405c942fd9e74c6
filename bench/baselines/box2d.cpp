// Move-and-slide built on Box2D 2.4's tree, distance query and shape cast. Box2D 2.4 has no mover of its own.
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <optional>

#include "harness.hpp"
#include "top_down.hpp"

namespace {

using sidle::Cell;
using sidle::bench::TopDown;

constexpr float skin = 2 * b2_polygonRadius;  // the gap that a character keeps
constexpr float grazing = 1e-4f;              // a move this shallow (as a sine) does not point into a surface
constexpr float negligible = 1e-10f;          // the square of a length
constexpr int max_slides = 4;

using Corners = std::array<b2Vec2, 4>;

Corners corners_of(b2Vec2 low, b2Vec2 high) { return {low, b2Vec2(high.x, low.y), high, b2Vec2(low.x, high.y)}; }

b2DistanceProxy proxy_of(const Corners& points, int count, float radius) {
  b2DistanceProxy proxy;
  proxy.Set(points.data(), count, radius);
  return proxy;
}

b2Transform at(b2Vec2 position) {
  b2Transform transform;
  transform.SetIdentity();
  transform.p = position;
  return transform;
}

/// The solid tiles, and a ring of them round the map, merged into rectangles: fewer shapes and fewer seams.
/// Each is given by its first cell and the one past its last.
std::vector<std::array<Cell, 2>> rectangles_of(const TopDown& map) {
  std::vector<std::array<Cell, 2>> rectangles;
  std::vector<bool> taken(static_cast<std::size_t>(map.columns + 2) * static_cast<std::size_t>(map.rows + 2));
  const auto mark = [&](int x, int y) { return taken.begin() + ((y + 1) * (map.columns + 2) + x + 1); };
  const auto is_left = [&](int from, int to, int y) {
    for (int x = from; x < to; ++x) {
      if (x > map.columns || y > map.rows || !map.is_solid(x, y) || *mark(x, y)) return false;
    }
    return true;
  };
  for (int top = -1; top <= map.rows; ++top) {
    for (int left = -1; left <= map.columns; ++left) {
      Cell end = {left, top};
      while (is_left(end.x, end.x + 1, top)) ++end.x;
      if (end.x == left) continue;
      for (; is_left(left, end.x, end.y); ++end.y) std::fill_n(mark(left, end.y), end.x - left, true);
      rectangles.push_back({Cell{left, top}, end});
    }
  }
  return rectangles;
}

class Box2dMover {
 public:
  explicit Box2dMover(const sidle::cli::Run2& run) : Box2dMover(run, TopDown(run)) {}

  void step(std::size_t character, const sidle::cli::InputRow<2>& input) {
    b2Vec2& centre = centres_[character];
    const b2Vec2 wish = dt_ * in_metres(input.move);
    b2Vec2 rest = wish;
    b2Vec2 last_normal = b2Vec2_zero;
    for (int slide = 0; slide < max_slides && rest.LengthSquared() > negligible; ++slide) {
      const Hit hit = sweep(centre, rest);
      centre += hit.fraction * rest;
      if (hit.fraction == 1) break;
      rest *= 1 - hit.fraction;
      rest -= b2Dot(rest, hit.normal) * hit.normal;
      const bool cornered = b2Dot(rest, last_normal) < -grazing * rest.Length();
      if (cornered || b2Dot(rest, wish) <= 0) break;
      last_normal = hit.normal;
    }
  }

  bool QueryCallback(int32 id) {  // NOLINT(readability-identifier-naming): b2DynamicTree::Query calls it
    nearby_.push_back(id);
    return true;
  }

 private:
  struct Hit {
    float fraction = 1;
    b2Vec2 normal = {0, 0};
  };

  struct Gap {
    float size;
    b2Vec2 normal;
    bool at_corner;
  };

  Box2dMover(const sidle::cli::Run2& run, const TopDown& map)
      : dt_(map.dt),
        metre_(map.tile_size.x),
        rounding_(map.is_round ? map.half_size.x / metre_ : 0),
        half_(map.is_round ? b2Vec2_zero : in_metres(map.half_size)),
        corners_(corners_of(-half_, half_)),
        corner_count_(map.is_round ? 1 : 4) {
    const auto start_of = [&](Cell cell) {
      return in_metres({static_cast<float>(cell.x) * map.tile_size.x, static_cast<float>(cell.y) * map.tile_size.y});
    };
    for (const auto& [first, end] : rectangles_of(map)) {
      const b2AABB wall = {start_of(first), start_of(end)};
      const auto id = static_cast<std::size_t>(tree_.CreateProxy(wall, nullptr));
      walls_.resize(std::max(walls_.size(), id + 1));
      walls_[id] = wall;
    }
    for (const sidle::Vec2 spawn : run.spawns) centres_.push_back(in_metres(spawn));
  }

  b2Vec2 in_metres(sidle::Vec2 v) const { return {v.x / metre_, v.y / metre_}; }

  Hit sweep(b2Vec2 from, b2Vec2 move) {
    const float margin = rounding_ + 2 * skin;
    const b2Vec2 reach = half_ + b2Vec2(margin, margin);
    const b2AABB swept = {b2Min(from, from + move) - reach, b2Max(from, from + move) + reach};
    nearby_.clear();
    tree_.Query(this, swept);
    Hit first;
    for (const int32 id : nearby_) {
      const b2AABB& bounds = walls_[static_cast<std::size_t>(id)];
      if (!b2TestOverlap(swept, bounds)) continue;  // the tree's boxes are fattened
      const Corners wall = corners_of(bounds.lowerBound - from, bounds.upperBound - from);
      if (const auto hit = collide(wall, move, first.fraction)) first = *hit;
      if (first.fraction == 0) break;
    }
    return first;
  }

  // The character starts at the origin. b2ShapeCast misses what it already touches and its normals are rough, so
  // b2Distance settles both.
  std::optional<Hit> collide(const Corners& wall, b2Vec2 move, float limit) const {
    const Gap gap = gap_to(wall, b2Vec2_zero);
    const float approach = -b2Dot(move, gap.normal);
    if (approach <= grazing * move.Length() || approach * limit <= gap.size - skin) return {};
    if (gap.size < skin + b2_linearSlop) {
      // A corner that only the outer half of the skin would meet is a seam between flush walls.
      const bool seam = gap.at_corner && gap.size > skin - b2_linearSlop && cast(wall, move, skin / 2) == 1;
      return seam ? std::optional<Hit>() : Hit{0, gap.normal};
    }
    const float fraction = cast(wall, move, skin);
    if (fraction >= limit) return {};
    const Gap end = gap_to(wall, fraction * move);
    if (end.at_corner && cast(wall, move, skin / 2) == 1) return {};
    return Hit{fraction, end.normal};
  }

  Gap gap_to(const Corners& wall, b2Vec2 centre) const {
    const b2DistanceInput input = {proxy_of(wall, 4, 0), proxy_of(corners_, corner_count_, 0), at(b2Vec2_zero),
                                   at(centre), false};
    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    b2Vec2 normal = output.pointB - output.pointA;
    normal.Normalize();
    return {output.distance - rounding_, normal, cache.count == 1};
  }

  float cast(const Corners& wall, b2Vec2 move, float gap) const {
    const b2ShapeCastInput input = {proxy_of(wall, 4, 0), proxy_of(corners_, corner_count_, rounding_ + gap),
                                    at(b2Vec2_zero), at(b2Vec2_zero), move};
    b2ShapeCastOutput output;
    return b2ShapeCast(&output, &input) ? output.lambda : 1;
  }

  float dt_;
  float metre_;  // a tile, since Box2D's tolerances are made for things of about a metre
  float rounding_;
  b2Vec2 half_;
  Corners corners_;
  int corner_count_;
  b2DynamicTree tree_;
  std::vector<b2AABB> walls_;  // by the tree's id
  std::vector<int32> nearby_;
  std::vector<b2Vec2> centres_;
};

}  // namespace

int main(int argc, char** argv) { return sidle::bench::play<Box2dMover, 2>(argc, argv); }
