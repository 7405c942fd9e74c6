#include "sample.hpp"

namespace sidle::samples {

std::span<const Entry> catalogue() {
  static const std::vector<Entry> entries = {
      {"maze", "First person among wall tiles", "Walk and look; the exit is under the green beacon", make_maze},
      {"arena", "Layers, masks, contacts and a trigger", "Walk into the walls and the coloured squares", make_arena},
      {"crates", "Movable against movable and immovable", "Get in the way; the purple blocks shove", make_crates},
      {"course", "First person on slopes and stairs", "Walk, look and jump; try each way up", make_course},
      {"village", "Cell-by-cell walking, as in a JRPG", "Walk in eight directions; some walls are invisible",
       make_village},
      {"platformer", "Side view on a Tiled map", "Run and jump to the gold flag; down drops through a one-way platform",
       make_platformer},
      {"horde", "Masses, pushing and a thousand chasers", "Push the crates, and wade through the horde", make_horde},
  };
  return entries;
}

}  // namespace sidle::samples
