/// @file
/// The C API: walking from cell to cell.
#ifndef SIDLE_C_GRID_WALKER_H
#define SIDLE_C_GRID_WALKER_H

#include <sidle/c/base.h>
#include <sidle/c/levels.h>
#include <sidle/c/shapes.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Floors of cells, one above the other. Floor 0 starts open, and the others as thin air, which is solid.
typedef struct sidle_walk_grid sidle_walk_grid;
/// The cells of a walk grid that are taken.
typedef struct sidle_reservations sidle_reservations;

/// One of the eight directions on a grid, or none. Only the sign of each part counts.
typedef struct sidle_heading {
  int32_t x;  ///< Along the rows.
  int32_t y;  ///< Along the columns.
} sidle_heading;

/// The bit in a tile's `closed` for the side or corner of a cell that lies this way from its centre.
uint32_t sidle_side_bit(sidle_heading side);

/// One cell of one floor. All zeros is open ground.
typedef struct sidle_walk_tile {
  uint32_t solid;         ///< Layer bits: it blocks a walker whose `mask` has one of them.
  uint32_t closed;        ///< A `sidle_side_bit` for each side or corner by which it cannot be entered.
  sidle_heading ledge;    ///< Along one axis: a walker hops over it this way, and is blocked from any other.
  sidle_bool has_stairs;  ///< Whether `stairs` counts.
  int32_t stairs;         ///< The floor that a walker who enters it goes on to.
} sidle_walk_tile;

/// What a walk grid is made from.
typedef struct sidle_walk_grid_def {
  int32_t width;         ///< In cells.
  int32_t height;        ///< In cells.
  int32_t floors;        ///< From 1 to 64; by default 1.
  sidle_vec2 tile_size;  ///< In world units; by default 1 by 1.
  sidle_vec2 position;   ///< Of the top-left (min) corner of cell (0, 0), in world units.
} sidle_walk_grid_def;

/// Writes the defaults.
sidle_bool sidle_walk_grid_def_init(sidle_walk_grid_def* def);
/// A new grid, or null.
sidle_walk_grid* sidle_walk_grid_create(const sidle_walk_grid_def* def);
/// A new grid from all the solids, sides, ledges, floors and stairs of a map, or null. Link `sidle::maps` for it.
sidle_walk_grid* sidle_map_walk_grid_create(const sidle_map* map);
/// A mark of the map that cannot act, such as stairs that lead to no floor, as one line; null past the last.
const char* sidle_map_walk_warning(const sidle_map* map, uint32_t index);
/// A new grid with the same tiles, or null.
sidle_walk_grid* sidle_walk_grid_copy(const sidle_walk_grid* grid);
/// Null is allowed.
void sidle_walk_grid_destroy(sidle_walk_grid* grid);
/// Writes its size and its place.
sidle_bool sidle_walk_grid_get_def(const sidle_walk_grid* grid, sidle_walk_grid_def* def);
/// What a cell holds. Outside the grid, thin air.
sidle_walk_tile sidle_walk_grid_tile(const sidle_walk_grid* grid, sidle_cell cell, int32_t floor);
/// Fails outside the grid, and for a diagonal ledge or stairs to no other floor.
sidle_bool sidle_walk_grid_set_tile(sidle_walk_grid* grid, sidle_cell cell, sidle_walk_tile tile, int32_t floor);
/// The cell that holds a point in world units. It may lie outside the grid.
sidle_cell sidle_walk_grid_cell_at(const sidle_walk_grid* grid, sidle_vec2 point);
/// The centre of a cell, in world units.
sidle_vec2 sidle_walk_grid_centre_of(const sidle_walk_grid* grid, sidle_cell cell);

/// What a kind of walker is like.
typedef struct sidle_grid_walker_settings {
  float speed;           ///< In cells a second, and above zero; by default 4.
  sidle_bool diagonals;  ///< Without them it walks and faces in four directions; by default 1.
  uint32_t mask;         ///< Bits for the tiles that block it; by default all.
} sidle_grid_walker_settings;

/// Writes the defaults.
sidle_bool sidle_grid_walker_settings_init(sidle_grid_walker_settings* settings);

/// The room that a walker takes.
typedef struct sidle_grid_body {
  int32_t width;    ///< In cells, from the walker's `cell` towards +x; by default 1.
  int32_t height;   ///< In cells, towards +y; by default 1.
  uint32_t groups;  ///< A bit for each collision group; by default 1. Two that share one block each other.
} sidle_grid_body;

/// All that a walker remembers. To save it, copy it along with its reservations and its crates.
typedef struct sidle_grid_walker {
  sidle_cell cell;       ///< Where it stands, or the cell that it is leaving. Of a large one, the top-left (min).
  sidle_cell target;     ///< Where it is going: `cell` while it is idle, and more than one cell off in a hop.
  sidle_heading facing;  ///< That of its last step, or of a request that was refused since.
  float progress;        ///< The fraction of the step to `target` that lies behind it, from 0 to 1.
  float spare_time;      ///< The seconds that were left when it arrived, which the next call spends.
  sidle_bool placed;     ///< Whether it holds its cells.
  uint32_t placed_in;    ///< Tells its reservations from all others of this process, or is 0 for any.
  sidle_grid_body body;  ///< Once it is placed, only `sidle_reservations_place` may change this.
  int32_t floor;         ///< That of `cell`.
  int32_t target_floor;  ///< That of `target`.
  int32_t pushing;       ///< The index of the crate that it is pushing, or -1.
} sidle_grid_walker;

/// Writes the defaults.
sidle_bool sidle_grid_walker_init(sidle_grid_walker* walker);

/// New reservations for a grid, all free, and for the lowest `groups` bits of a body's, from 1 to 32; or null.
sidle_reservations* sidle_reservations_create(const sidle_walk_grid* grid, int32_t groups);
/// New reservations that hold the same cells and walkers, or null.
sidle_reservations* sidle_reservations_copy(const sidle_reservations* reservations);
/// Null is allowed.
void sidle_reservations_destroy(sidle_reservations* reservations);
/// Puts a walker on a cell, at rest, and frees those that it held. With a null `body` it keeps its own.
/// Fails if that is empty, is in a group that these lack, leaves the grid or meets another.
sidle_bool sidle_reservations_place(sidle_reservations* reservations, sidle_grid_walker* walker, sidle_cell cell,
                                    int32_t floor, const sidle_grid_body* body);
/// Frees a walker's cells. One that is not placed here is left as it is.
sidle_bool sidle_reservations_remove(sidle_reservations* reservations, sidle_grid_walker* walker);
/// Whether the walker is placed in these, or in those that they are a copy of.
sidle_bool sidle_reservations_holds(const sidle_reservations* reservations, const sidle_grid_walker* walker);
/// Whether anything holds the cell.
sidle_bool sidle_reservations_is_reserved(const sidle_reservations* reservations, sidle_cell cell, int32_t floor);
/// Takes a cell from all groups, as for a chest. Fails if it is outside the grid or reserved already.
sidle_bool sidle_reservations_reserve(sidle_reservations* reservations, sidle_cell cell, int32_t floor);
/// Frees a cell that `sidle_reservations_reserve` took.
sidle_bool sidle_reservations_release(sidle_reservations* reservations, sidle_cell cell, int32_t floor);

/// Why a walker stayed where it was.
enum sidle_grid_refusal {
  SIDLE_GRID_REFUSAL_NONE,      ///< Nothing stood in its way.
  SIDLE_GRID_REFUSAL_SOLID,     ///< A tile blocks the cell, or that side of it, or the floor ends.
  SIDLE_GRID_REFUSAL_RESERVED,  ///< Someone stands in the cell, or is entering or leaving it.
  SIDLE_GRID_REFUSAL_OUTSIDE    ///< The cell is not in the grid.
};

/// What happened to a walker in one call.
typedef struct sidle_grid_step {
  sidle_bool started;  ///< It set out for another cell.
  sidle_bool arrived;  ///< It came to rest on `cell`; on a path, at the end of that.
  uint32_t refusal;    ///< A `sidle_grid_refusal`.
  sidle_bool pushed;   ///< A crate that it pushed came to rest.
} sidle_grid_step;

/// Advances a walker by `dt` seconds, up to its next arrival; the next call spends the time that is left. It pushes
/// those of `crates` that it heads straight at, and moves them, so pass the same list until `pushing` is -1.
sidle_bool sidle_walk_grid_step(const sidle_walk_grid* grid, sidle_reservations* reservations,
                                const sidle_grid_walker_settings* settings, sidle_grid_walker* walker,
                                sidle_heading heading, float dt, sidle_grid_walker* crates, uint32_t crate_count,
                                sidle_grid_step* step);
/// Spends all of `dt` on walking along `path`, and counts in `reached` the cells of it that lie behind, from 0. Each
/// must lie in a straight or diagonal line from the one before. Where the path is blocked the walker waits.
sidle_bool sidle_walk_grid_follow(const sidle_walk_grid* grid, sidle_reservations* reservations,
                                  const sidle_grid_walker_settings* settings, sidle_grid_walker* walker,
                                  const sidle_cell* path, uint32_t path_count, uint32_t* reached, float dt,
                                  sidle_grid_walker* crates, uint32_t crate_count, sidle_grid_step* step);
/// Where to draw the centre of a walker's body, in world units.
sidle_vec2 sidle_walk_grid_position_of(const sidle_walk_grid* grid, const sidle_grid_walker* walker);

#ifdef __cplusplus
}
#endif

#endif
