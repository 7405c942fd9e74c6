// Editors draw no platform at the top of a ladder, and players expect to stand there.
#pragma once

#include <vector>

#include <sidle/map.hpp>

#include "levels/map/budgets.hpp"

namespace sidle::levels {

/// Gathers the tops of a map's ladders, and then gives them one-way platforms.
class LadderCaps {
 public:
  explicit LadderCaps(Budgets& budgets) : budgets_(budgets) {}

  /// A cell of a grid of zones that holds a ladder.
  void note_cell(const ColliderDef2& zones, Cell cell, MapSource source);
  /// Any other zone.
  void note_shape(const ColliderDef2& zone, MapSource source);

  /// Adds a cap to the map's zones for each top, unless a ladder goes on there or the map has a platform for it.
  void add_to(Map& map) const;

 private:
  struct Top {
    Vec2 middle = {};
    float width = 0;
    float tile_height = 0;  // 0 for the map's
    MapSource source = {};
  };

  void note(const Top& top);

  Budgets& budgets_;
  std::vector<Top> tops_;
};

/// Where the map has a cap on its top edge, at which another level may lie.
std::vector<Vec2> caps_on_top_edge(const Map& map);
/// Takes away those of them that the two maps would not get if they were one.
void remove_caps_under(const Map& above, Map& map);

}  // namespace sidle::levels
