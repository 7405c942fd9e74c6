/// @file
/// Walking from cell to cell, as in a role-playing game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/collider.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>
#include <sidle/walk_grid.hpp>

namespace sidle {

namespace detail::walking {
class Claims;
}  // namespace detail::walking

/// What a kind of walker is like.
struct GridWalkerSettings {
  float speed = 4;        ///< In cells a second, and above zero. A diagonal step takes √2 times as long.
  bool diagonals = true;  ///< Without them it walks and faces in four directions.
  /// Bits for the tiles that block it. One of a `TileGrid` blocks its whole cell, whatever its shapes.
  std::uint32_t mask = all_layers;
};

/// The room that a walker takes.
struct GridBody {
  std::int32_t width = 1;   ///< In cells, from the walker's `cell` towards +x.
  std::int32_t height = 1;  ///< In cells, towards +y.
  /// A bit for each collision group that it is in. Two walkers block each other if they share one.
  std::uint32_t groups = 1;
};

/// All that a walker remembers. To save it, at any time, copy it along with its `Reservations` and its crates.
struct GridWalker {
  Cell cell = {};           ///< Where it stands, or the cell that it is leaving. Of a large one, the top-left (min).
  Cell target = {};         ///< Where it is going; `cell` while it is idle.
  Heading facing = {0, 1};  ///< That of its last step, or of a request that was refused since.
  float progress = 0;       ///< The fraction of the step to `target` that lies behind it, from 0 to 1.
  float spare_time = 0;     ///< The seconds that were left when it arrived, which the next call spends.
  bool placed = false;      ///< Whether it holds `cell` and `target` in its `Reservations`.
  /// Tells those `Reservations` from all others of this process, or is 0 for any. It is no part of a game's state.
  std::uint32_t placed_in = 0;
  GridBody body = {};    ///< Once it is placed, only `Reservations::place` may change this.
  int floor = 0;         ///< That of `cell`.
  int target_floor = 0;  ///< That of `target`.
  int pushing = -1;      ///< The index of the crate that it is pushing, or -1.

  /// Whether it is between two cells.
  constexpr bool is_moving() const { return target != cell; }
  /// Whether it is in the air over a ledge.
  constexpr bool is_hopping() const {
    const auto is_far = [](std::int64_t from, std::int64_t to) { return to - from > 1 || from - to > 1; };
    return is_far(cell.x, target.x) || is_far(cell.y, target.y);
  }
};

/// The cells that are taken: one bit for each cell of each floor and group. Walkers that share a group in one never
/// share a cell or pass through each other.
class Reservations {
 public:
  /// For no cells.
  Reservations() = default;
  /// For the cells of this grid, all free, and for the lowest `groups` bits of `GridBody::groups`, from 1 to 32.
  /// With any other number it is for no cells.
  explicit Reservations(const TileGrid& grid, int groups = 1);
  /// The same for all floors of this one.
  explicit Reservations(const WalkGrid& grid, int groups = 1);

  /// Puts a walker on a cell, at rest, and frees those that it held here. Tiles are not asked. Returns false, and
  /// changes nothing, if its body is empty, is in a group that these lack, leaves the grid or meets another.
  bool place(GridWalker& walker, Cell cell, int floor = 0);
  /// The same, with another body.
  bool place(GridWalker& walker, Cell cell, int floor, GridBody body);
  /// Frees a walker's cells, as before it goes to another map. It cannot step until it is placed again.
  /// One that is not placed here is left as it is.
  void remove(GridWalker& walker);

  /// Whether the walker is placed in these, or in those that they are a copy of.
  bool holds(const GridWalker& walker) const;

  /// Whether `reserve`, or a walker in any group, holds the cell.
  bool is_reserved(Cell cell, int floor = 0) const;
  /// Takes a cell from all groups, as for a chest. Returns false if it is outside the grid or reserved already.
  bool reserve(Cell cell, int floor = 0);
  /// Frees a cell that `reserve` took.
  void release(Cell cell, int floor = 0);

 private:
  friend class detail::walking::Claims;
  Reservations(std::int32_t width, std::int32_t height, int floors, int groups);

  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  int floors_ = 0;
  std::uint32_t groups_ = 0;         // all their bits
  std::uint32_t bits_per_cell_ = 1;  // a power of two, so that no cell straddles two words
  std::uint32_t number_ = 0;         // from the first `place` on, so copies of unused ones can serve several maps
  std::vector<std::uint32_t> words_;
};

/// Why a walker stayed where it was. Where both axes of a diagonal are blocked, the reason is that of x.
enum class GridRefusal : std::uint8_t {
  none,      ///< Nothing stood in its way.
  solid,     ///< A tile blocks the cell, or that side of it, or the floor ends.
  reserved,  ///< Someone stands in the cell, or is entering or leaving it.
  outside,   ///< The cell is not in the grid, which walkers never leave.
  bad_call   ///< An invalid argument: a walker that is not placed here, or a number out of range. Nothing changed.
};

/// What happened to a walker in one call.
struct GridStep {
  bool started = false;                     ///< It set out for another cell.
  bool arrived = false;                     ///< It came to rest on `cell`.
  GridRefusal refusal = GridRefusal::none;  ///< Why it did not set out.
  bool pushed = false;                      ///< A crate that it pushed came to rest.
};

/// Advances a walker by `dt` seconds, and allocates nothing. An idle one sets out along `heading`; a moving one
/// ignores it. A diagonal needs both ways round its corner free. Otherwise it takes a free axis, x before y, so it
/// slides along walls and cuts no corner.
///
/// A walker that heads straight at one of `crates` pushes it: the crate takes one step by the same rules and settings,
/// while the walker waits. These calls move the crate, so pass the same list until `pushing` is -1.
///
/// A call ends at an arrival, so that the game may stop or turn the walker on any cell. No time is lost: the next call
/// spends the rest. Make that call at once, with a `dt` of 0, and the speed is even from frame to frame:
///
///     for (float time = dt; step(grid, taken, settings, hero, keys, time).arrived; time = 0) enter(hero.cell);
GridStep step(const WalkGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt, std::span<GridWalker> crates = {});
/// The same on the one floor of a `TileGrid`.
GridStep step(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt, std::span<GridWalker> crates = {});

/// Spends all of `dt` on walking along `path`, and counts in `reached` the cells of it that lie behind, from 0.
/// Each must lie in a straight or diagonal line from the one before; one that does not is a `bad_call` when its turn
/// comes. `arrived` says that the walker came to rest at the end. It never leaves the path: where that is blocked it
/// waits, and `refusal` says why. In all else it is like `step`.
GridStep follow(const WalkGrid& grid, Reservations& reservations, const GridWalkerSettings& settings,
                GridWalker& walker, std::span<const Cell> path, std::size_t& reached, float dt,
                std::span<GridWalker> crates = {});
/// The same on the one floor of a `TileGrid`.
GridStep follow(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings,
                GridWalker& walker, std::span<const Cell> path, std::size_t& reached, float dt,
                std::span<GridWalker> crates = {});

/// Where to draw the centre of a walker's body, in world units.
Vec2 position_of(const WalkGrid& grid, const GridWalker& walker);
/// The same, from the grid's position.
Vec2 position_of(const TileGrid& grid, const GridWalker& walker);

}  // namespace sidle
