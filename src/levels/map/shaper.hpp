// From an editor's figures to shapes that collide.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "levels/map/draft.hpp"

namespace sidle::levels {

/// What a `Solidity` makes among the colliders, or among the zones.
struct Body {
  bool exists = false;
  std::optional<Vec2> one_way = {};
  std::uint32_t layer = Solidity().layer;
  bool trigger = false;
  int floor = 0;
  Vec2 surface_velocity = {};
  bool wraps_solid = false;  ///< A zone that reaches a little beyond its shapes, since nobody gets into those.

  bool is_zone() const { return trigger || floor != 0; }
  /// Its surface velocity, turned and flipped with the frame but not stretched.
  Vec2 velocity_in(const Affine& frame) const;
  bool operator==(const Body& other) const = default;
};

Body solid_of(const Solidity& solidity);
Body zone_of(const Solidity& solidity);

/// How many convex pieces a world makes of it.
std::size_t piece_count(const TileShape& shape);

/// Outlines that are alike, as those of one template or tile are, share their data.
class Shaper {
 public:
  explicit Shaper(Budgets& budgets) : budgets_(budgets) {}

  /// The figures where `frame` puts them, but for those that are a mere point, and the passable ones of what is solid.
  /// The one-way side is before the frame.
  std::vector<TileShape> shapes(const std::vector<Figure>& figures, const Affine& frame, const Body& body);
  /// The same, each on its own. It refuses what no world would take.
  std::vector<ColliderDef2> colliders(const std::vector<Figure>& figures, const Affine& frame, const Body& body);

  /// How many polygons so far could not be filled, and became closed polylines.
  std::size_t hollow_polygons() const { return hollow_polygons_; }

 private:
  struct Outline {
    std::vector<Vec2> points;
    bool closed;

    bool operator<(const Outline& other) const;
  };

  void add_wrapping(const TileShape& shape, std::vector<TileShape>& shapes);
  TileShape make(Outline outline);
  std::optional<TileShape> shape(const Figure& figure, const Affine& frame);
  std::optional<TileShape> outline(std::vector<Vec2> points, bool closed, const Affine& frame);

  Budgets& budgets_;
  std::map<Outline, TileShape> outlines_;
  std::size_t hollow_polygons_ = 0;
};

}  // namespace sidle::levels
