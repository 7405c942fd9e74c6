#include "sample.hpp"

namespace sidle::samples {

std::unique_ptr<Sample> make_maze();
std::unique_ptr<Sample> make_arena();
std::unique_ptr<Sample> make_crates();

std::span<const Entry> catalogue() {
  static const std::vector<Entry> entries = {
      {"maze", "First person among wall tiles", "Walk and look; the exit is under the green beacon", make_maze},
      {"arena", "Layers, masks, contacts and a trigger", "Walk into the walls and the coloured squares", make_arena},
      {"crates", "Movable against movable and immovable", "Get in the way; the purple blocks shove", make_crates},
  };
  return entries;
}

}  // namespace sidle::samples
