#include <sidle/grid_walker.hpp>

#include <numbers>

#include "geometry/float_mode.hpp"
#include "geometry/scalar.hpp"

namespace sidle {
namespace {

// A sum of rounded time steps can fall just short of a whole cell, which would put an arrival one call late.
constexpr float arrival_progress = 1 - 0x1p-14f;

// Where a request leads: the heading to take, or the one to face and why it is barred.
struct Way {
  Heading heading = {};
  GridRefusal refusal = GridRefusal::none;

  bool is_free() const { return refusal == GridRefusal::none; }
};

Cell neighbour(Cell cell, Heading heading) { return {cell.x + heading.x, cell.y + heading.y}; }

GridRefusal refusal_of(const TileGrid& grid, const Reservations& reservations, std::uint32_t mask, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= grid.width() || cell.y >= grid.height()) return GridRefusal::outside;
  const TileKind* kind = grid.kind(grid.tile(cell).id);  // null for an empty cell
  if (kind != nullptr && !kind->trigger && kind->floor == 0 && (kind->layer & mask) != 0) return GridRefusal::solid;
  return reservations.is_reserved(cell) ? GridRefusal::reserved : GridRefusal::none;
}

// A diagonal needs both cells beside it free. A walker that would cross it holds just those, so none ever does.
Way choose_way(const TileGrid& grid, const Reservations& reservations, const GridWalkerSettings& settings, Cell from,
               Heading request) {
  const auto way = [&](Heading heading) {
    return Way{heading, refusal_of(grid, reservations, settings.mask, neighbour(from, heading))};
  };
  if (request.x == 0 || request.y == 0) return way(request);
  const Way along_x = way({request.x, 0});
  const Way along_y = way({0, request.y});
  if (along_x.is_free()) {
    return settings.diagonals && along_y.is_free() && way(request).is_free() ? Way{request} : along_x;
  }
  if (along_y.is_free()) return along_y;
  return {settings.diagonals ? request : along_x.heading, along_x.refusal};
}

GridStep set_out(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings,
                 GridWalker& walker, Heading heading) {
  if (heading == Heading{}) return {};
  const Heading request{detail::clamp(heading.x, -1, 1), detail::clamp(heading.y, -1, 1)};
  const Way way = choose_way(grid, reservations, settings, walker.cell, request);
  const Cell target = neighbour(walker.cell, way.heading);
  if (way.is_free() && !reservations.reserve(target)) return {.refusal = GridRefusal::bad_call};
  walker.facing = way.heading;
  if (way.is_free()) walker.target = target;
  return {.started = way.is_free(), .refusal = way.refusal};
}

// Returns whether the walker arrived.
bool glide(Reservations& reservations, GridWalker& walker, float speed, float time) {
  const bool is_diagonal = walker.target.x != walker.cell.x && walker.target.y != walker.cell.y;
  const float rate = is_diagonal ? speed / std::numbers::sqrt2_v<float> : speed;
  walker.progress += rate * time;
  if (walker.progress < arrival_progress) return false;
  walker.spare_time = detail::max(walker.progress - 1, 0.f) / rate;
  walker.progress = 0;
  reservations.release(walker.cell);
  walker.cell = walker.target;
  return true;
}

bool is_sound(const Reservations& reservations, const GridWalker& walker) {
  return reservations.holds(walker) && reservations.is_reserved(walker.cell) &&
         reservations.is_reserved(walker.target) && detail::is_length(walker.progress) &&
         detail::is_length(walker.spare_time);
}

}  // namespace

GridStep step(const TileGrid& grid, Reservations& reservations, const GridWalkerSettings& settings, GridWalker& walker,
              Heading heading, float dt) {
  const detail::StandardFloatMode mode;
  if (!is_sound(reservations, walker) || !detail::is_length(dt) || !detail::is_length(settings.speed) ||
      settings.speed == 0) {
    return {.refusal = GridRefusal::bad_call};
  }
  GridStep report = walker.is_moving() ? GridStep{} : set_out(grid, reservations, settings, walker, heading);
  if (report.refusal == GridRefusal::bad_call) return report;
  const float time = dt + walker.spare_time;
  walker.spare_time = 0;
  report.arrived = walker.is_moving() && glide(reservations, walker, settings.speed, time);
  return report;
}

Vec2 position_of(const TileGrid& grid, const GridWalker& walker) {
  const detail::StandardFloatMode mode;
  const Vec2 from = grid.centre_of(walker.cell);
  return from + (grid.centre_of(walker.target) - from) * walker.progress;
}

}  // namespace sidle
