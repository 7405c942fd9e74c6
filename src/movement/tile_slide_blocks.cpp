#include "movement/tile_slide_blocks.hpp"

namespace sidle::detail {

Window Blocks::confirm(Window occupied, Cell least) {
  Window blocks = 0;
  for (; occupied != 0; occupied &= occupied - 1) {
    if (at(first_of(occupied, least))) blocks |= Window{1} << std::countr_zero(occupied);
  }
  return blocks;
}

}  // namespace sidle::detail
