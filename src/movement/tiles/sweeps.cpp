#include "movement/tiles/sweeps.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace sidle::detail {
namespace {

// Up to this, the cost of a leg is bounded.
constexpr double largest_in_cells = 1 << 12;

bool is_in_range(const GridLines& lines, double centre, double half_size, double tolerance) {
  return abs(centre - lines.origin) * lines.per_unit < farthest_in_cells &&
         half_size * lines.per_unit < largest_in_cells && is_well_above(min(half_size, lines.spacing), tolerance);
}

/// The first cell of the window that holds most of a move.
int window_for(const GridLines& lines, double start, double motion) {
  const double most = (window_size / 2.0 - 1) * lines.spacing;
  return lines.cell_at(start + clamp(motion / 2, -most, most) + lines.spacing / 2) - window_size / 2;
}

/// A block as the body sees it.
struct Neighbour {
  Cell cell;
  DVec2 low;  // from the body's centre
  DVec2 high;

  DVec2 nearest() const { return {clamp(0.0, low.x, high.x), clamp(0.0, low.y, high.y)}; }
};

/// Visits the blocks that reach into the box round `centre`.
template <class Visitor>
void for_each_within(Blocks& blocks, DVec2 centre, DVec2 half_size, Visitor&& visit) {
  blocks.for_each_between(centre - half_size, centre + half_size, [&](Cell cell) {
    visit(Neighbour{cell, blocks.start_of(cell) - centre, blocks.start_of({cell.x + 1, cell.y + 1}) - centre});
  });
}

bool starts_inside(Blocks& blocks, const TileSweep& sweep, bool is_round) {
  const DVec2 core = sweep.half_size - DVec2{sweep.tolerance, sweep.tolerance};
  bool inside = false;
  for_each_within(blocks, sweep.position, core, [&](const Neighbour& block) {
    inside |= !is_round || dot(block.nearest(), block.nearest()) < square(core.x);
  });
  return inside;
}

/// Collects what a body touches: for each side and kind of tile the block that it is most squarely on, and round
/// corners.
class Touches {
 public:
  Touches(Blocks& blocks, const TileSweep& sweep, bool is_round) : blocks_(blocks), sweep_(sweep) {
    for_each_within(blocks, sweep.position, sweep.half_size + DVec2{sweep.tolerance, sweep.tolerance},
                    [&](const Neighbour& block) { is_round ? meet_circle(block) : meet_box(block); });
  }

  bool has_overflowed() const { return has_overflowed_; }

  /// In the order of the general solver, with one for each normal first. They all fit.
  void report(Contacts2& contacts) {
    const std::span all(found_.data(), size_);
    if (size_ > 1) {
      std::sort(all.begin(), all.end(), [](const Found& a, const Found& b) { return rank(a) < rank(b); });
      for (Found& found : all) square_up_in_gap(found);
    }
    const auto repeats = [&](std::size_t i) { return i > 0 && all[i].normal == all[i - 1].normal; };
    const auto append = [&](const Found& found) {
      blocks_.describe(found.cell, rounded(sweep_.position + found.point), found.normal, *Access::append(contacts));
    };
    for (std::size_t i = 0; i < size_; ++i) {
      if (!repeats(i)) append(all[i]);
    }
    for (std::size_t i = 1; i < size_; ++i) {
      if (repeats(i)) append(all[i]);
    }
  }

 private:
  struct Found {
    Cell cell;
    Vec2 normal;
    DVec2 point;
    double squareness;  // how far the centre is from the nearer end of the side; negative beyond it
  };

  static std::tuple<bool, float, float, double, int, int> rank(const Found& found) {
    const Vec2 normal = found.normal;
    return {normal.x * normal.y != 0, normal.y, normal.x, -found.squareness, -found.cell.y, -found.cell.x};
  }

  /// In the mouth of a gap of the body's own width, the normal of a corner points straight across.
  void square_up_in_gap(Found& corner) const {
    if (corner.normal.x * corner.normal.y == 0) return;
    const int axis = abs(corner.normal.x) > abs(corner.normal.y) ? 0 : 1;
    const double least_width = 2 * sweep_.half_size.x - grazing_depth(sweep_.tolerance);
    for (const Found& other : std::span(found_.data(), size_)) {
      if (abs(other.point[axis] - corner.point[axis]) < least_width) continue;
      corner.normal = {};
      corner.normal[axis] = corner.point[axis] < 0 ? 1 : -1;
    }
  }

  /// Meets the sides of a block that the centre is beside, or less than `reach` beyond.
  bool meet_sides(const Neighbour& block, DVec2 reach) {
    const DVec2 point = block.nearest();
    const DVec2 squareness = lower(block.high, -block.low);
    const bool across_x = point.x != 0 && squareness.y > -reach.y;
    const bool across_y = point.y != 0 && squareness.x > -reach.x;
    if (across_x) add({block.cell, {point.x < 0 ? 1.f : -1.f, 0}, point, squareness.y});
    if (across_y) add({block.cell, {0, point.y < 0 ? 1.f : -1.f}, point, squareness.x});
    return across_x || across_y;
  }

  void meet_box(const Neighbour& block) {
    meet_sides(block, sweep_.half_size - DVec2{sweep_.tolerance, sweep_.tolerance});
  }

  void meet_circle(const Neighbour& block) {
    const DVec2 point = block.nearest();
    if (dot(point, point) > square(sweep_.half_size.x + sweep_.tolerance)) return;
    if (meet_sides(block, {sweep_.tolerance, sweep_.tolerance})) return;
    if (blocks_.has_corner(block.cell, point.x < 0 ? 1 : -1, point.y < 0 ? 1 : -1))
      add({block.cell, rounded((DVec2{} - point) * (1 / length(point))), point, 0});
  }

  void add(const Found& found) {
    for (Found& known : std::span(found_.data(), size_)) {
      if (known.normal != found.normal || blocks_.tile_at(known.cell) != blocks_.tile_at(found.cell)) continue;
      if (found.squareness >= known.squareness) known = found;  // cells along a wall come in rising order
      return;
    }
    has_overflowed_ = has_overflowed_ || size_ == found_.size();
    if (size_ < found_.size()) found_[size_++] = found;
  }

  Blocks& blocks_;
  const TileSweep& sweep_;
  union {
    std::array<Found, Contacts2::capacity> found_;
  };
  std::size_t size_ = 0;
  bool has_overflowed_ = false;
};

void log_hit(const Blocks& blocks, TileSweep& sweep, Cell cell, DVec2 place, DVec2 normal) {
  Touch2 hit;
  blocks.describe(cell, blocks.point_nearest(cell, place), rounded(normal), hit);
  sweep.hits.note(sweep.context, hit);
}

/// The nearest block comes first, as in the general solver.
void log_last_run(Blocks& blocks, TileSweep& sweep) {
  if (!sweep.last_run) return;
  const auto [xs, ys, place, normal] = *sweep.last_run;
  sweep.last_run.reset();
  const bool is_row = normal.x == 0;
  const GridLines lines = is_row ? blocks.columns() : blocks.rows();
  const CellRun run = is_row ? xs : ys;
  const double along = is_row ? place.x : place.y;
  int above = max(run.first, min(lines.cell_at(along), run.last));
  int below = above - 1;
  while (below >= run.first || above <= run.last) {
    const bool takes_above =
        below < run.first || (above <= run.last && lines.start_of(above) - along <= along - lines.start_of(below + 1));
    const int next = takes_above ? above++ : below--;
    const Cell cell = is_row ? Cell{next, ys.first} : Cell{xs.first, next};
    if (!blocks.at(cell)) continue;
    log_hit(blocks, sweep, cell, place, normal);
    if (blocks.has_one_kind()) return;
  }
}

/// Whether the last run was along a wall that is touched at the end, and in each kind of tile that it passed.
bool is_last_run_told(Blocks& blocks, const TileSweep& sweep, const Contacts2& touches) {
  if (!sweep.last_run) return true;
  const WallRun& run = *sweep.last_run;
  const Vec2 normal = rounded(run.normal);
  const auto is_told = [&](std::uint32_t tile) {
    for (const Touch2& contact : touches) {
      if (contact.normal == normal && contact.tile == tile) return true;
    }
    return false;
  };
  if (blocks.has_one_kind()) return is_told(blocks.tile_at({run.xs.first, run.ys.first}));
  for (int y = run.ys.first; y <= run.ys.last; ++y) {
    for (int x = run.xs.first; x <= run.xs.last; ++x) {
      if (!is_told(blocks.tile_at({x, y})) && blocks.at({x, y})) return false;
    }
  }
  return true;
}

bool sweep_and_report(Blocks& blocks, TileSweep& sweep, bool is_round, Vec2 came_along, TileResult& result,
                      Contacts2& contacts) {
  if (!(is_round ? sweep_circle(blocks, sweep) : sweep_box(blocks, sweep, came_along))) return false;
  Touches touches(blocks, sweep, is_round);
  if (blocks.is_spoiled() || touches.has_overflowed()) return false;
  touches.report(contacts);
  result = {rounded(sweep.position), sweep.blocked, contacts.size()};
  const auto is_pressed = [&](const Touch2& contact) { return dot(precise(contact.normal), sweep.motion) < 0; };
  result.blocked = result.blocked || std::any_of(contacts.begin(), contacts.end(), is_pressed);
  if (!is_last_run_told(blocks, sweep, contacts)) log_last_run(blocks, sweep);
  sweep.hits.append_to(sweep.context, contacts);
  return true;
}

}  // namespace

void note_hit(Blocks& blocks, TileSweep& sweep, Cell cell, DVec2 place, DVec2 normal) {
  log_last_run(blocks, sweep);
  log_hit(blocks, sweep, cell, place, normal);
}

void note_wall(Blocks& blocks, TileSweep& sweep, const WallRun& run) {
  if (only_grazes(sweep.motion) && abs(dot(run.normal, sweep.motion)) < largest_magnitude(sweep.motion)) return;
  const auto adjoin = [](CellRun a, CellRun b) { return a.first <= b.last + 1 && b.first <= a.last + 1; };
  const auto both = [](CellRun a, CellRun b) { return CellRun{min(a.first, b.first), max(a.last, b.last)}; };
  if (std::optional<WallRun>& last = sweep.last_run; last && last->normal == run.normal) {
    const bool goes_on = run.normal.x == 0 ? last->ys.first == run.ys.first && adjoin(last->xs, run.xs)
                                           : last->xs.first == run.xs.first && adjoin(last->ys, run.ys);
    if (goes_on) {
      last = {both(last->xs, run.xs), both(last->ys, run.ys), last->place, run.normal};
      return;
    }
  }
  log_last_run(blocks, sweep);
  sweep.last_run = run;
}

SIDLE_NOINLINE bool sweep_among_blocks(const MoveContext<2>& context, const Tiles& tiles, const Body& body,
                                       Vec2 position, Vec2 motion, Vec2 came_along, TileResult& result,
                                       Contacts2& contacts) {
  TileSweep sweep(context, body, position, motion);
  if (!is_in_range(tiles.columns(), position.x, body.half_size.x, sweep.tolerance)) return false;
  if (!is_in_range(tiles.rows(), position.y, body.half_size.y, sweep.tolerance)) return false;
  Blocks blocks(tiles,
                {window_for(tiles.columns(), position.x, motion.x), window_for(tiles.rows(), position.y, motion.y)});
  if (starts_inside(blocks, sweep, body.is_round)) return false;
  const std::size_t bends = context.trail != nullptr ? context.trail->size() : 0;
  const std::size_t more = context.more_contacts != nullptr ? context.more_contacts->size() : 0;
  if (sweep_and_report(blocks, sweep, body.is_round, came_along, result, contacts)) {
    if (!sweep.blocked) result.position = position + motion;
    return true;
  }
  if (context.trail != nullptr) context.trail->resize(bends);
  if (context.more_contacts != nullptr) context.more_contacts->resize(more);
  return false;
}

}  // namespace sidle::detail
