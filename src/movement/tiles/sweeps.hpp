// Slides among tiles that may meet outer corners, by bodies of any size.
#pragma once

#include <optional>

#include "movement/body.hpp"
#include "movement/contact_list.hpp"
#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// As `slide_among_tiles`, within one grid.
bool sweep_among_blocks(const MoveContext<2>& context, const Tiles& tiles, const Body& body, Vec2 position, Vec2 motion,
                        Vec2 came_along, TileResult& result, Contacts2& contacts);

/// Cells of a wall that a body has run along, starting at `place`.
struct WallRun {
  CellRun xs;
  CellRun ys;
  DVec2 place;
  DVec2 normal;
};

/// A body on its way among blocks. It overlaps none by more than `tolerance`.
struct TileSweep {
  TileSweep(const MoveContext<2>& where, const Body& body, Vec2 start, Vec2 whole_motion)
      : context(where),
        half_size(precise(body.half_size)),
        tolerance(tolerance_of(body, start)),
        position(precise(start)),
        motion(precise(whole_motion)) {}

  const MoveContext<2>& context;
  DVec2 half_size;
  double tolerance;
  DVec2 position;
  DVec2 motion;
  bool blocked = false;
  HitLog<2> hits;
  std::optional<WallRun> last_run;  // not yet among the hits, as it mostly tells no more than the touches will
};

/// Notes a bend of the path at `place`.
inline void mark_trail(const TileSweep& sweep, DVec2 place) {
  if (sweep.context.trail != nullptr) sweep.context.trail->push_back(rounded(place));
}

/// Notes a block that holds the body back when that is at `place`.
void note_hit(Blocks& blocks, TileSweep& sweep, Cell cell, DVec2 place, DVec2 normal);

/// The same for the blocks of a wall.
void note_wall(Blocks& blocks, TileSweep& sweep, const WallRun& run);

/// A sweep that needs more legs than this is left to the general solver, which skips open space in one.
constexpr int max_sweep_legs = 4096;

/// Each takes the body to the end of its motion, and returns false if it leaves that to the general solver.
bool sweep_box(Blocks& blocks, TileSweep& sweep, Vec2 came_along);
bool sweep_circle(Blocks& blocks, TileSweep& sweep);

}  // namespace sidle::detail
