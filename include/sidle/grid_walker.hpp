/// @file
/// Walking from cell to cell, as in a role-playing game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/collider.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// One of the eight directions on a grid, or none. Only the sign of each part counts.
struct Heading {
  int x = 0;  ///< Along the rows.
  int y = 0;  ///< Along the columns.

  /// Whether both parts are the same.
  friend constexpr bool operator==(Heading, Heading) = default;
};

/// What a kind of walker is like.
struct GridWalkerSettings {
  float speed = 4;        ///< In cells a second, and above zero. A diagonal step takes √2 times as long.
  bool diagonals = true;  ///< Without them it walks and faces in four directions.
  /// Bits for the tiles that block it. Such a tile blocks its whole cell from every side, whatever its shapes.
  std::uint32_t mask = all_layers;
};

/// All that a walker remembers. To save it, at any time, copy it along with its `Reservations`.
struct GridWalker {
  Cell cell = {};           ///< Where it stands, or the cell that it is leaving.
  Cell target = {};         ///< Where it is going; `cell` while it is idle.
  Heading facing = {0, 1};  ///< That of its last step, or of a request that was refused since.
  float progress = 0;       ///< The fraction of the step to `target` that lies behind it, from 0 to 1.
  float spare_time = 0;     ///< The seconds that were left when it arrived, which the next call spends.
  bool placed = false;      ///< Whether it holds `cell` and `target` in its `Reservations`.
  /// Tells those `Reservations` from all others of this process, or is 0 for any. It is no part of a game's state.
  std::uint32_t placed_in = 0;

  /// Whether it is between two cells.
  constexpr bool is_moving() const { return target != cell; }
};

/// The cells that are taken, one bit for each. Walkers that share one never share a cell or pass through each other.
class Reservations {
 public:
  /// For no cells.
  Reservations() = default;
  /// For the cells of this grid, all free.
  explicit Reservations(const TileGrid& grid);

  /// Puts a walker on a cell, at rest, and frees those that it held here. Tiles are not asked.
  /// Returns false, and changes nothing, if the cell is outside the grid or reserved by another.
  bool place(GridWalker& walker, Cell cell);
  /// Frees a walker's cells, as before it goes to another map. It cannot step until it is placed again.
  /// One that is not placed here is left as it is.
  void remove(GridWalker& walker);

  /// Whether the walker is placed in these, or in those that they are a copy of.
  bool holds(const GridWalker& walker) const;

  /// Whether a walker or `reserve` holds the cell.
  bool is_reserved(Cell cell) const;
  /// Takes a cell for something else, such as a chest. Returns false if it is outside the grid or reserved already.
  bool reserve(Cell cell);
  /// Frees a cell that `reserve` took.
  void release(Cell cell);

 private:
  bool covers(Cell cell) const;
  std::size_t index_of(Cell cell) const;

  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  std::uint32_t number_ = 0;  // from the first `place` on, so copies of unused ones can serve several maps
  std::vector<bool> reserved_;
};

/// Why a walker stayed where it was. Where both axes of a diagonal are blocked, the reason is that of x.
enum class GridRefusal : std::uint8_t {
  none,      ///< Nothing stood in its way.
  solid,     ///< A tile blocks the cell.
  reserved,  ///< Someone stands in the cell, or is entering or leaving it.
  outside,   ///< The cell is not in the grid, which walkers never leave.
  bad_call   ///< An invalid argument: a walker that is not placed here, or a number out of range. Nothing changed.
};

/// What happened to a walker in one call.
struct GridStep {
  bool started = false;                     ///< It set out for another cell.
  bool arrived = false;                     ///< It came to rest on `cell`.
  GridRefusal refusal = GridRefusal::none;  ///< Why it did not set out.
};

/// Advances a walker by `dt` seconds, and allocates nothing. An idle one sets out along `heading`; a moving one
/// ignores it. A diagonal takes each axis whose neighbour is free, or x alone if it cannot take both, so it slides
/// along walls and cuts no corner.
///
/// A call ends at an arrival, so that the game may stop or turn the walker on any cell. No time is lost: the next call
/// spends the rest. Make that call at once, with a `dt` of 0, and the speed is even from frame to frame:
///
///     for (float time = dt; step(grid, taken, settings, hero, keys, time).arrived; time = 0) enter(hero.cell);
GridStep step(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt);

/// Where to draw a walker's centre, in world units from the grid's position.
Vec2 position_of(const TileGrid& grid, const GridWalker& walker);

}  // namespace sidle
