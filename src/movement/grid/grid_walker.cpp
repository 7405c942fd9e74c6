#include <sidle/grid_walker.hpp>

#include <cstdlib>
#include <limits>
#include <numbers>

#include "geometry/float_mode.hpp"
#include "geometry/inlining.hpp"
#include "geometry/scalar.hpp"
#include "movement/grid/claims.hpp"
#include "movement/grid/terrain.hpp"

namespace sidle {
namespace detail::walking {
namespace {

// A sum of rounded time steps can fall just short of a whole cell, which would put an arrival one call late.
constexpr float arrival_progress = 1 - 0x1p-14f;

// In cells.
float step_length(const GridWalker& walker) {
  const int across = std::abs(walker.target.x - walker.cell.x);
  const int down = std::abs(walker.target.y - walker.cell.y);
  return across != 0 && down != 0 ? std::numbers::sqrt2_v<float> : static_cast<float>(across + down);
}

bool is_in_line(Cell from, Cell to, bool diagonals) {
  const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  return across == 0 || down == 0 || (diagonals && across == down);
}

// The index of the first cell of a path, from `next` on, that a step does not hop over.
std::size_t past_hop(std::span<const Cell> path, std::size_t next, Cell from, Cell to) {
  const Heading heading = heading_between(from, to);
  for (; next < path.size(); from = path[next++]) {
    if (heading_between(from, path[next]) != heading || heading_between(path[next], to) != heading) break;
  }
  return next;
}

// One call for one walker.
template <class Grid>
class Walk {
 public:
  Walk(const Grid& grid, Reservations& taken, const GridWalkerSettings& settings, GridWalker& walker,
       std::span<GridWalker> crates)
      : grid_(grid), taken_(taken), settings_(settings), walker_(walker), crates_(crates) {}

  GridStep step(Heading heading, float dt) {
    if (!is_sound(dt)) return {.refusal = GridRefusal::bad_call};
    advance(dt, [&] {
      if (heading != Heading{}) steer(unit(heading));
    });
    return report_;
  }

  GridStep follow(std::span<const Cell> path, std::size_t& reached, float dt) {
    if (!is_sound(dt) || reached > path.size()) return {.refusal = GridRefusal::bad_call};
    const auto past = [&](std::size_t next) {
      while (next < path.size() && path[next] == walker_.cell) ++next;
      return next;
    };
    const auto goes_astray = [&](std::size_t next) {
      return next < path.size() && !is_in_line(walker_.cell, path[next], settings_.diagonals);
    };
    if (!walker_.is_moving()) {
      if (goes_astray(past(reached))) return {.refusal = GridRefusal::bad_call};
      reached = past(reached);
    }
    for (;; dt = 0) {
      const Cell from = walker_.cell;
      advance(dt, [&] {
        if (reached < path.size()) keep_to(path.subspan(reached));
      });
      if (!report_.arrived) return report_;
      reached = past(past_hop(path, reached, from, walker_.cell));
      report_.arrived = reached == path.size();
      if (report_.arrived || goes_astray(reached)) return report_;
    }
  }

 private:
  bool is_sound(const GridWalker& walker) const {
    return Claims::backs(taken_, walker) && is_length(walker.progress) && is_length(walker.spare_time);
  }

  bool is_sound(float dt) const {
    return is_sound(walker_) && is_length(dt) && is_length(settings_.speed) && settings_.speed != 0 &&
           (walker_.pushing == -1 || static_cast<std::size_t>(walker_.pushing) < crates_.size());
  }

  // Spends the time up to the walker's next arrival. `choose` may set it, or a crate, in motion.
  template <class Choose>
  void advance(float dt, const Choose& choose) {
    float time = dt + walker_.spare_time;
    do {
      if (walker_.pushing == -1 && !walker_.is_moving()) choose();
      if (report_.refusal == GridRefusal::bad_call) return;
    } while (walker_.pushing != -1 && finish_push(time));
    report_.arrived = walker_.is_moving() && glide(walker_, time);
    walker_.spare_time = report_.arrived ? time : 0;
  }

  // Takes from `time` what it needs, and returns whether the crate is at rest. The game may have put it elsewhere.
  bool finish_push(float& time) {
    GridWalker& crate = crates_[static_cast<std::size_t>(walker_.pushing)];
    if (crate.is_moving() && is_sound(crate)) {
      if (!glide(crate, time)) return false;
      report_.pushed = true;
    }
    walker_.pushing = -1;
    return true;
  }

  // Returns whether it arrived, and then leaves the rest in `time`.
  bool glide(GridWalker& mover, float& time) {
    const float rate = settings_.speed / step_length(mover);
    mover.progress += rate * time;
    if (mover.progress < arrival_progress) return false;
    time = min(max(mover.progress - 1, 0.f) / rate, std::numeric_limits<float>::max());
    Claims::mark(taken_, mover, false);
    mover.progress = 0;
    mover.cell = mover.target;
    mover.floor = mover.target_floor;
    Claims::mark(taken_, mover, true);
    return true;
  }

  Terrain<Grid> terrain_of(const GridWalker& mover) const { return {grid_, mover.body, settings_.mask}; }

  Way among_others(const GridWalker& mover, Way way) const {
    if (!way.is_free()) return way;
    if (!Claims::covers(taken_, mover.body, way.to)) return {.refusal = GridRefusal::bad_call};  // of another grid
    if (!Claims::is_clear(taken_, mover, way.to)) way.refusal = GridRefusal::reserved;
    return way;
  }

  Way straight(const GridWalker& mover, Heading heading) const {
    return among_others(mover, terrain_of(mover).straight({mover.cell, mover.floor}, heading));
  }

  Way diagonal(Heading heading, const Way& by_x, const Way& by_y) const {
    if (!by_x.is_free()) return by_x;
    if (!by_y.is_free()) return by_y;
    return among_others(walker_,
                        terrain_of(walker_).diagonal({walker_.cell, walker_.floor}, heading, by_x.to, by_y.to));
  }

  void steer(Heading heading) {
    if (!is_diagonal(heading)) return take(heading, straight(walker_, heading));
    const Way by_x = straight(walker_, {heading.x, 0});
    const Way by_y = straight(walker_, {0, heading.y});
    if (settings_.diagonals) {
      const Way way = diagonal(heading, by_x, by_y);
      if (way.is_free() || (!by_x.is_free() && !by_y.is_free())) return take(heading, way);
    }
    if (!by_x.is_free() && by_y.is_free()) return take({0, heading.y}, by_y);
    take({heading.x, 0}, by_x);
  }

  void keep_to(std::span<const Cell> path) {
    const Heading heading = heading_between(walker_.cell, path.front());
    if (is_diagonal(heading)) {
      return take(heading, diagonal(heading, straight(walker_, {heading.x, 0}), straight(walker_, {0, heading.y})));
    }
    Way way = straight(walker_, heading);
    if (way.is_free()) {
      const std::size_t next = past_hop(path, 0, walker_.cell, way.to.cell);
      const bool lands_on_path =
          next < path.size() && (path[next] == way.to.cell || heading_between(way.to.cell, path[next]) == heading);
      if (!lands_on_path) way.refusal = GridRefusal::solid;
    }
    take(heading, way);
  }

  void take(Heading heading, const Way& way) {
    const bool pushes = way.refusal == GridRefusal::reserved && !is_diagonal(heading) && push(heading, way.to);
    report_.refusal = pushes ? GridRefusal::none : way.refusal;
    if (way.refusal != GridRefusal::bad_call) walker_.facing = heading;
    if (!way.is_free()) return;
    set_out(walker_, way.to);
    report_.started = true;
  }

  // Starts the first crate that stands in the way to `to` and can move.
  bool push(Heading heading, Spot to) {
    if (to.cell != neighbour(walker_.cell, heading)) return false;
    for (GridWalker& crate : crates_) {
      const bool collides =
          (crate.body.groups & walker_.body.groups) != 0 && (crate.floor == walker_.floor || crate.floor == to.floor);
      if (!collides || &crate == &walker_ || crate.is_moving() || crate.pushing != -1 || !is_sound(crate)) continue;
      const Footprint cells = footprint(crate.body, crate.cell);
      if (!cells.meets(footprint(walker_.body, to.cell)) || cells.meets(footprint(walker_.body, walker_.cell)))
        continue;
      const Way way = straight(crate, heading);
      if (!way.is_free()) continue;
      crate.facing = heading;
      set_out(crate, way.to);
      walker_.pushing = static_cast<int>(&crate - crates_.data());
      return true;
    }
    return false;
  }

  void set_out(GridWalker& mover, Spot to) {
    mover.target = to.cell;
    mover.target_floor = to.floor;
    Claims::mark(taken_, mover, true);
  }

  const Grid& grid_;
  Reservations& taken_;
  const GridWalkerSettings& settings_;
  GridWalker& walker_;
  std::span<GridWalker> crates_;
  GridStep report_;
};

bool is_plain(const GridWalker& walker) {
  return walker.body.width == 1 && walker.body.height == 1 && walker.floor == 0 && walker.target_floor == 0 &&
         walker.pushing == -1;
}

// The same rules with constants for all that a plain walker lacks, so their loops and branches fold away.
SIDLE_FLATTEN GridStep step_plain(const TileGrid& grid, Reservations& taken, const GridWalkerSettings& settings,
                                  GridWalker& walker, Heading heading, float dt) {
  GridWalker plain = {.cell = walker.cell,
                      .target = walker.target,
                      .facing = walker.facing,
                      .progress = walker.progress,
                      .spare_time = walker.spare_time,
                      .placed = walker.placed,
                      .placed_in = walker.placed_in,
                      .body = {.groups = walker.body.groups}};
  const GridStep report = Walk<TileGrid>(grid, taken, settings, plain, {}).step(heading, dt);
  walker.cell = plain.cell;
  walker.target = plain.target;
  walker.facing = plain.facing;
  walker.progress = plain.progress;
  walker.spare_time = plain.spare_time;
  return report;
}

template <class Grid>
Vec2 centre_of_body(const Grid& grid, const GridWalker& walker) {
  const StandardFloatMode mode;
  const Vec2 from = grid.centre_of(walker.cell);
  const Vec2 first = from + (grid.centre_of(walker.target) - from) * walker.progress;
  if (walker.body.width == 1 && walker.body.height == 1) return first;
  const Vec2 size = grid.tile_size();
  const Vec2 beyond = {static_cast<float>(walker.body.width) - 1, static_cast<float>(walker.body.height) - 1};
  return first + Vec2{size.x * beyond.x, size.y * beyond.y} / 2;
}

}  // namespace
}  // namespace detail::walking

GridStep step(const WalkGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt, std::span<GridWalker> crates) {
  const detail::StandardFloatMode mode;
  return detail::walking::Walk<WalkGrid>(grid, reservations, settings, walker, crates).step(heading, dt);
}

GridStep step(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt, std::span<GridWalker> crates) {
  const detail::StandardFloatMode mode;
  if (crates.empty() && detail::walking::is_plain(walker)) {
    return detail::walking::step_plain(grid, reservations, settings, walker, heading, dt);
  }
  return detail::walking::Walk<TileGrid>(grid, reservations, settings, walker, crates).step(heading, dt);
}

GridStep follow(const WalkGrid& grid, Reservations& reservations, const GridWalkerSettings& settings,
                GridWalker& walker, std::span<const Cell> path, std::size_t& reached, float dt,
                std::span<GridWalker> crates) {
  const detail::StandardFloatMode mode;
  return detail::walking::Walk<WalkGrid>(grid, reservations, settings, walker, crates).follow(path, reached, dt);
}

GridStep follow(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings,
                GridWalker& walker, std::span<const Cell> path, std::size_t& reached, float dt,
                std::span<GridWalker> crates) {
  const detail::StandardFloatMode mode;
  return detail::walking::Walk<TileGrid>(grid, reservations, settings, walker, crates).follow(path, reached, dt);
}

Vec2 position_of(const WalkGrid& grid, const GridWalker& walker) {
  return detail::walking::centre_of_body(grid, walker);
}
Vec2 position_of(const TileGrid& grid, const GridWalker& walker) {
  return detail::walking::centre_of_body(grid, walker);
}

}  // namespace sidle
