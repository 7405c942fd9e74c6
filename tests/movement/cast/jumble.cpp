#include "movement/cast/jumble.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace sidle::tiled {
namespace {

constexpr float tile_side = 16;
constexpr float far = 1e9f;
constexpr int triangles = 9;

// How far the two overlap when seen along an axis of length 1.
float overlap_along(const std::vector<Vec2>& outline, const Figure& figure, Vec2 axis) {
  float least = far;
  float most = -far;
  for (const Vec2 point : outline) {
    least = std::min(least, dot(point - figure.centre, axis));
    most = std::max(most, dot(point - figure.centre, axis));
  }
  const float reach =
      figure.round ? figure.half_size.x : dot(figure.half_size, Vec2{std::abs(axis.x), std::abs(axis.y)});
  return std::min(reach - least, most + reach);
}

// Convex shapes are apart if an edge's normal, or the line from a corner to a circle's centre, parts them.
float depth_in(const std::vector<Vec2>& outline, const Figure& figure) {
  float depth = std::min(overlap_along(outline, figure, {1, 0}), overlap_along(outline, figure, {0, 1}));
  for (std::size_t i = 0; i < outline.size() && depth > 0; ++i) {
    const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i];
    for (const Vec2 axis : {Vec2{edge.y, -edge.x}, figure.centre - outline[i]}) {
      if (length(axis) > 0) depth = std::min(depth, overlap_along(outline, figure, normalized(axis)));
    }
  }
  return depth;
}

float deepest_in(const std::vector<std::vector<Vec2>>& outlines, const Figure& figure) {
  constexpr float beyond_any_piece = 80;
  float depth = -far;
  for (const std::vector<Vec2>& outline : outlines) {
    const bool is_near = std::abs(outline[0].x - figure.centre.x) < beyond_any_piece;
    if (is_near) depth = std::max(depth, depth_in(outline, figure));
  }
  return depth;
}

}  // namespace

Jumble::Jumble(test::Dice& dice) {
  lay_tiles(dice);
  for (int i = 0; i < triangles; ++i) {
    const Vec2 centre{dice.between(0, rooms * room_size.x), dice.between(0, room_size.y)};
    Outline corners(3);
    for (Vec2& corner : corners) corner = centre + Vec2{dice.between(-30, 30), dice.between(-20, 20)};
    world_.add({.shape = *Polygon2::create(corners)});
    solids_.push_back(corners);
  }
  for (int i = 1; i < rooms; ++i) {
    const float x = static_cast<float>(i) * room_size.x;
    solids_.push_back({{x, -tile_side}, {x, room_size.y + tile_side}});
    world_.add({.shape = *Polyline2::create(solids_.back())});
  }
}

void Jumble::lay_tiles(test::Dice& dice) {
  constexpr std::string_view letters = "###__//\\\\ab7F===r";
  Rows rows(static_cast<std::size_t>(room_size.y / tile_side),
            std::string(static_cast<std::size_t>(rooms * room_size.x / tile_side), '.'));
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      const bool is_border = x == 0 || y == 0 || x + 1 == rows[y].size() || y + 1 == rows.size();
      const std::size_t odds = y + 2 == rows.size() ? 2 : 6;
      if (!is_border && dice.below(odds) != 0) continue;
      const char letter = rows[y][x] = is_border ? '#' : letters[dice.below(letters.size())];
      Outline outline = tile_outline(letter);
      for (Vec2& point : outline) point = (point + Vec2{static_cast<float>(x), static_cast<float>(y)}) * tile_side;
      (is_one_way(letter) ? shelves_ : solids_).push_back(outline);
    }
  }
  world_.add({.shape = drawn_grid(rows)});
}

float Jumble::depth(const Figure& figure) const { return deepest_in(solids_, figure); }

float Jumble::depth_with_shelves(const Figure& figure) const {
  return std::max(depth(figure), deepest_in(shelves_, figure));
}

bool Jumble::sank_through_shelf(const Figure& before, Vec2 after) const {
  return std::ranges::any_of(shelves_, [&](const Outline& shelf) {
    const float rest = shelf[0].y - before.half_size.y;
    const auto is_over = [&](Vec2 centre) { return centre.x > shelf[0].x && centre.x < shelf[1].x; };
    return is_over(before.centre) && is_over(after) && before.centre.y <= rest && after.y > rest + 0.1f;
  });
}

}  // namespace sidle::tiled
