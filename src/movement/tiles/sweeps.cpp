#include "movement/tiles/sweeps.hpp"

#include <array>

namespace sidle::detail {
namespace {

// Within these, the cost of a leg is bounded, and a touch is small beside a cell and beside the body.
constexpr double largest_in_cells = 1 << 12;
constexpr double least_size_in_tolerances = 8;

bool is_in_range(const GridLines& lines, double centre, double half_size, double tolerance) {
  return abs(centre - lines.origin) * lines.per_unit < farthest_in_cells &&
         half_size * lines.per_unit < largest_in_cells &&
         least_size_in_tolerances * tolerance < min(half_size, lines.spacing);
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

/// Collects what a body touches: on each of its four sides the block that it meets most widely, and round corners.
class Touches {
 public:
  Touches(Blocks& blocks, const Body& body, Vec2 position)
      : blocks_(blocks),
        centre_(precise(position)),
        half_(precise(body.half_size)),
        tolerance_(tolerance_of(body, position)) {
    for_each_within(blocks, centre_, half_ + DVec2{tolerance_, tolerance_},
                    [&](const Neighbour& block) { body.is_round ? meet_circle(block) : meet_box(block); });
  }

  void report(Contacts2& contacts) const {
    for (std::size_t i = 0; i < size_; ++i) {
      blocks_.report(found_[i].cell, centre_ + found_[i].point, found_[i].normal, contacts);
    }
  }

 private:
  struct Found {
    Cell cell;
    Vec2 normal;
    DVec2 point;
    double width;
  };

  void meet_box(const Neighbour& block) {
    const double width = min(block.high.x, half_.x) - max(block.low.x, -half_.x);
    const double height = min(block.high.y, half_.y) - max(block.low.y, -half_.y);
    const DVec2 point = block.nearest();
    if (height > tolerance_) add({block.cell, {point.x < 0 ? 1.f : -1.f, 0}, point, height});
    if (width > tolerance_) add({block.cell, {0, point.y < 0 ? 1.f : -1.f}, point, width});
  }

  void meet_circle(const Neighbour& block) {
    const DVec2 point = block.nearest();
    if (dot(point, point) > square(half_.x + tolerance_)) return;
    const bool at_corner = point.x != 0 && point.y != 0;
    if (at_corner && !blocks_.has_corner(block.cell, point.x < 0 ? 1 : -1, point.y < 0 ? 1 : -1)) return;
    add({block.cell, rounded((DVec2{} - point) * (1 / length(point))), point, 0});
  }

  void add(const Found& found) {
    for (std::size_t i = 0; i < size_; ++i) {
      if (found_[i].normal != found.normal) continue;
      if (found.width > found_[i].width) found_[i] = found;
      return;
    }
    if (size_ < found_.size()) found_[size_++] = found;
  }

  Blocks& blocks_;
  DVec2 centre_;
  DVec2 half_;
  double tolerance_;
  union {
    std::array<Found, Contacts2::capacity + 1> found_;  // one over, so that `more` is known
  };
  std::size_t size_ = 0;
};

}  // namespace

bool sweep_among_blocks(const Tiles& tiles, const Body& body, Vec2 position, Vec2 motion, Vec2 came_along,
                        TileResult& result, Contacts2& contacts) {
  TileSweep sweep = {precise(body.half_size), tolerance_of(body, position), precise(position), precise(motion)};
  if (!is_in_range(tiles.columns(), position.x, body.half_size.x, sweep.tolerance)) return false;
  if (!is_in_range(tiles.rows(), position.y, body.half_size.y, sweep.tolerance)) return false;
  Blocks blocks(tiles,
                {window_for(tiles.columns(), position.x, motion.x), window_for(tiles.rows(), position.y, motion.y)});
  if (starts_inside(blocks, sweep, body.is_round)) return false;
  if (!(body.is_round ? sweep_circle(blocks, sweep) : sweep_box(blocks, sweep, came_along))) return false;
  const Vec2 end = sweep.blocked ? rounded(sweep.position) : position + motion;
  const Touches touches(blocks, body, end);
  if (blocks.is_spoiled()) return false;
  touches.report(contacts);
  result = {.position = end, .blocked = sweep.blocked};
  return true;
}

}  // namespace sidle::detail
