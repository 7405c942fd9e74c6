// A random side-view level, and geometry that judges a character in it without asking the library.
#pragma once

#include <vector>

#include <sidle/world.hpp>

#include "movement/cast/drawn_map.hpp"
#include "support/dice.hpp"

namespace sidle::tiled {

/// A box or a circle at a place.
struct Figure {
  Vec2 centre = {};
  Vec2 half_size = {};
  bool round = false;
};

/// Sealed rooms side by side, parted by lines without thickness, and strewn with tiles and triangles.
class Jumble {
 public:
  static constexpr int rooms = 3;
  static constexpr Vec2 room_size{160, 192};

  explicit Jumble(test::Dice& dice);

  const World2& world() const { return world_; }

  /// How far the figure is inside the solid piece that it overlaps most; 0 or less if it is in none.
  float depth(const Figure& figure) const;
  /// The same, with one-way tiles taken for solid.
  float depth_with_shelves(const Figure& figure) const;
  /// Whether a figure that stayed over a level shelf went from on or above its top to below it.
  bool sank_through_shelf(const Figure& before, Vec2 after) const;

 private:
  using Outline = std::vector<Vec2>;  // convex

  void lay_tiles(test::Dice& dice);

  World2 world_;
  std::vector<Outline> solids_;
  std::vector<Outline> shelves_;
};

}  // namespace sidle::tiled
