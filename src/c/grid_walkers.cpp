// Walk grids, reservations and grid walkers.
#include <sidle/grid_walker.hpp>

#include <new>

#include "c/call.hpp"
#include "c/walk_grid_handle.hpp"

struct sidle_reservations {
  sidle::Reservations taken;
};

namespace sidle::c {

static_assert(GridRefusal{SIDLE_GRID_REFUSAL_NONE} == GridRefusal::none &&
              GridRefusal{SIDLE_GRID_REFUSAL_SOLID} == GridRefusal::solid &&
              GridRefusal{SIDLE_GRID_REFUSAL_RESERVED} == GridRefusal::reserved &&
              GridRefusal{SIDLE_GRID_REFUSAL_OUTSIDE} == GridRefusal::outside);

template <>
struct Fields<Heading> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [x, y] = cpp;
    copy(c.x, x);
    copy(c.y, y);
  }
};

template <>
struct Fields<WalkTile> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [solid, closed, ledge, stairs] = cpp;
    copy(c.solid, solid);
    copy(c.closed, closed);
    copy(c.ledge, ledge);
    copy(c.has_stairs, c.stairs, stairs);
  }
};

template <>
struct Fields<WalkGridDef> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [width, height, floors, tile_size, position] = cpp;
    copy(c.width, width);
    copy(c.height, height);
    copy(c.floors, floors);
    copy(c.tile_size, tile_size);
    copy(c.position, position);
  }
};

template <>
struct Fields<GridWalkerSettings> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [speed, diagonals, mask] = cpp;
    copy(c.speed, speed);
    copy(c.diagonals, diagonals);
    copy(c.mask, mask);
  }
};

template <>
struct Fields<GridBody> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [width, height, groups] = cpp;
    copy(c.width, width);
    copy(c.height, height);
    copy(c.groups, groups);
  }
};

template <>
struct Fields<GridWalker> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [cell, target, facing, progress, spare_time, placed, placed_in, body, floor, target_floor, pushing] = cpp;
    copy(c.cell, cell);
    copy(c.target, target);
    copy(c.facing, facing);
    copy(c.progress, progress);
    copy(c.spare_time, spare_time);
    copy(c.placed, placed);
    copy(c.placed_in, placed_in);
    copy(c.body, body);
    copy(c.floor, floor);
    copy(c.target_floor, target_floor);
    copy(c.pushing, pushing);
  }
};

template <>
struct Fields<GridStep> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [started, arrived, refusal, pushed] = cpp;
    copy(c.started, started);
    copy(c.arrived, arrived);
    copy(c.refusal, refusal);
    copy(c.pushed, pushed);
  }
};

namespace {

bool has_handle(Call& call, const void* handle) { return call.require(handle != nullptr, "the handle is null"); }

bool is_handle(const char* name, const void* handle) {
  Call call(name);
  return has_handle(call, handle);
}

/// While it lasts, the caller's crates are C++ walkers in the same memory, so a step needs none of its own.
class BorrowedCrates {
 public:
  static_assert(sizeof(sidle_grid_walker) == sizeof(GridWalker));
  static_assert(alignof(sidle_grid_walker) == alignof(GridWalker));

  explicit BorrowedCrates(std::span<sidle_grid_walker> given) {
    for (sidle_grid_walker& crate : given) {
      const auto walker = to_cpp<GridWalker>(crate);
      auto* made = new (&crate) GridWalker(walker);
      if (crates_.empty()) crates_ = {made, given.size()};
    }
  }
  BorrowedCrates(const BorrowedCrates&) = delete;
  BorrowedCrates& operator=(const BorrowedCrates&) = delete;
  ~BorrowedCrates() {
    for (GridWalker& crate : crates_) {
      const auto walker = to_c<sidle_grid_walker>(crate);
      new (&crate) sidle_grid_walker(walker);
    }
  }

  std::span<GridWalker> get() const { return crates_; }

 private:
  std::span<GridWalker> crates_;
};

/// What a step and a path have in common.
template <class Move>
bool move_walker(Call& call, const sidle_walk_grid* grid, const sidle_reservations* reservations,
                 const sidle_grid_walker_settings* given_settings, sidle_grid_walker* given,
                 std::span<sidle_grid_walker> crates, sidle_grid_step* out, const Move& move) {
  const auto settings = call.read<GridWalkerSettings>(given_settings);
  auto walker = call.read<GridWalker>(given);
  if (!has_handle(call, grid) || !has_handle(call, reservations) || !call.accepts(out)) return false;
  if (!call.require(reservations->taken.holds(walker), "the walker is not placed in these reservations")) return false;
  const GridStep report = move(settings, walker, BorrowedCrates(crates).get());
  return call.require(report.refusal != GridRefusal::bad_call,
                      "dt, the speed, the path or a field of the walker is out of range") &&
         call.write(given, walker) && call.write(out, report);
}

}  // namespace

extern "C" {

uint32_t sidle_side_bit(sidle_heading side) { return side_bit(to_cpp<Heading>(side)); }

sidle_bool sidle_walk_grid_def_init(sidle_walk_grid_def* def) { return init<WalkGridDef>(def); }

sidle_walk_grid* sidle_walk_grid_create(const sidle_walk_grid_def* def) {
  Call call("walk_grid_create");
  const auto read = call.read<WalkGridDef>(def);
  return call ? new_geometry<sidle_walk_grid>(call, WalkGrid::create(read)) : nullptr;
}

sidle_walk_grid* sidle_walk_grid_copy(const sidle_walk_grid* grid) {
  return is_handle("walk_grid_copy", grid) ? new sidle_walk_grid(*grid) : nullptr;
}

void sidle_walk_grid_destroy(sidle_walk_grid* grid) { delete grid; }

sidle_bool sidle_walk_grid_get_def(const sidle_walk_grid* grid, sidle_walk_grid_def* def) {
  Call call("walk_grid_get_def");
  if (!has_handle(call, grid)) return false;
  const WalkGrid& it = grid->grid;
  return call.write(def, WalkGridDef{it.width(), it.height(), it.floors(), it.tile_size(), it.position()});
}

sidle_walk_tile sidle_walk_grid_tile(const sidle_walk_grid* grid, sidle_cell cell, int32_t floor) {
  if (!is_handle("walk_grid_tile", grid)) return {};
  return to_c<sidle_walk_tile>(grid->grid.tile(to_cpp<Cell>(cell), floor));
}

sidle_bool sidle_walk_grid_set_tile(sidle_walk_grid* grid, sidle_cell cell, sidle_walk_tile tile, int32_t floor) {
  Call call("walk_grid_set_tile");
  return has_handle(call, grid) && call.require(tile.closed <= UINT8_MAX, "closed has a bit of no side") &&
         call.require(grid->grid.set_tile(to_cpp<Cell>(cell), to_cpp<WalkTile>(tile), floor),
                      "the cell is outside the grid, the ledge is diagonal, the stairs lead to no other floor, or "
                      "there are too many kinds of tile");
}

sidle_cell sidle_walk_grid_cell_at(const sidle_walk_grid* grid, sidle_vec2 point) {
  if (!is_handle("walk_grid_cell_at", grid)) return {};
  return to_c<sidle_cell>(grid->grid.cell_at(to_vec(point)));
}

sidle_vec2 sidle_walk_grid_centre_of(const sidle_walk_grid* grid, sidle_cell cell) {
  if (!is_handle("walk_grid_centre_of", grid)) return {};
  return to_c<sidle_vec2>(grid->grid.centre_of(to_cpp<Cell>(cell)));
}

sidle_bool sidle_grid_walker_settings_init(sidle_grid_walker_settings* settings) {
  return init<GridWalkerSettings>(settings);
}

sidle_bool sidle_grid_walker_init(sidle_grid_walker* walker) { return init<GridWalker>(walker); }

sidle_reservations* sidle_reservations_create(const sidle_walk_grid* grid, int32_t groups) {
  Call call("reservations_create");
  if (!has_handle(call, grid) || !call.require(groups >= 1 && groups <= 32, "groups is not from 1 to 32"))
    return nullptr;
  return new sidle_reservations{Reservations(grid->grid, groups)};
}

sidle_reservations* sidle_reservations_copy(const sidle_reservations* reservations) {
  return is_handle("reservations_copy", reservations) ? new sidle_reservations(*reservations) : nullptr;
}

void sidle_reservations_destroy(sidle_reservations* reservations) { delete reservations; }

sidle_bool sidle_reservations_place(sidle_reservations* reservations, sidle_grid_walker* walker, sidle_cell cell,
                                    int32_t floor, const sidle_grid_body* body) {
  Call call("reservations_place");
  auto placed = call.read<GridWalker>(walker);
  const GridBody room = body != nullptr ? to_cpp<GridBody>(*body) : placed.body;
  return has_handle(call, reservations) &&
         call.require(reservations->taken.place(placed, to_cpp<Cell>(cell), floor, room),
                      "the body is empty, is in a group that these lack, leaves the grid or meets another") &&
         call.write(walker, placed);
}

sidle_bool sidle_reservations_remove(sidle_reservations* reservations, sidle_grid_walker* walker) {
  Call call("reservations_remove");
  auto removed = call.read<GridWalker>(walker);
  if (!has_handle(call, reservations)) return false;
  reservations->taken.remove(removed);
  return call.write(walker, removed);
}

sidle_bool sidle_reservations_holds(const sidle_reservations* reservations, const sidle_grid_walker* walker) {
  Call call("reservations_holds");
  const auto held = call.read<GridWalker>(walker);
  return has_handle(call, reservations) && reservations->taken.holds(held);
}

sidle_bool sidle_reservations_is_reserved(const sidle_reservations* reservations, sidle_cell cell, int32_t floor) {
  return is_handle("reservations_is_reserved", reservations) &&
         reservations->taken.is_reserved(to_cpp<Cell>(cell), floor);
}

sidle_bool sidle_reservations_reserve(sidle_reservations* reservations, sidle_cell cell, int32_t floor) {
  Call call("reservations_reserve");
  return has_handle(call, reservations) && call.require(reservations->taken.reserve(to_cpp<Cell>(cell), floor),
                                                        "the cell is outside the grid or reserved already");
}

sidle_bool sidle_reservations_release(sidle_reservations* reservations, sidle_cell cell, int32_t floor) {
  if (!is_handle("reservations_release", reservations)) return false;
  reservations->taken.release(to_cpp<Cell>(cell), floor);
  return true;
}

sidle_bool sidle_walk_grid_step(const sidle_walk_grid* grid, sidle_reservations* reservations,
                                const sidle_grid_walker_settings* settings, sidle_grid_walker* walker,
                                sidle_heading heading, float dt, sidle_grid_walker* crates, uint32_t crate_count,
                                sidle_grid_step* step) {
  Call call("walk_grid_step");
  const auto move = [&](const GridWalkerSettings& pace, GridWalker& mover, std::span<GridWalker> others) {
    return sidle::step(grid->grid, reservations->taken, pace, mover, to_cpp<Heading>(heading), dt, others);
  };
  return move_walker(call, grid, reservations, settings, walker, call.items(crates, crate_count), step, move);
}

sidle_bool sidle_walk_grid_follow(const sidle_walk_grid* grid, sidle_reservations* reservations,
                                  const sidle_grid_walker_settings* settings, sidle_grid_walker* walker,
                                  const sidle_cell* path, uint32_t path_count, uint32_t* reached, float dt,
                                  sidle_grid_walker* crates, uint32_t crate_count, sidle_grid_step* step) {
  static_assert(sizeof(sidle_cell) == sizeof(Cell));
  Call call("walk_grid_follow");
  const std::span<const Cell> cells = call.items(reinterpret_cast<const Cell*>(path), path_count);
  if (!call.require(reached != nullptr, "reached is null")) return false;
  const auto move = [&](const GridWalkerSettings& pace, GridWalker& mover, std::span<GridWalker> others) {
    std::size_t count = *reached;
    const GridStep report = follow(grid->grid, reservations->taken, pace, mover, cells, count, dt, others);
    *reached = static_cast<uint32_t>(count);
    return report;
  };
  return move_walker(call, grid, reservations, settings, walker, call.items(crates, crate_count), step, move);
}

sidle_vec2 sidle_walk_grid_position_of(const sidle_walk_grid* grid, const sidle_grid_walker* walker) {
  Call call("walk_grid_position_of");
  const auto drawn = call.read<GridWalker>(walker);
  return has_handle(call, grid) ? to_c<sidle_vec2>(position_of(grid->grid, drawn)) : sidle_vec2{};
}

}  // extern "C"

}  // namespace sidle::c
