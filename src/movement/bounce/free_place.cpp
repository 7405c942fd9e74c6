#include "movement/bounce/free_place.hpp"

#include "movement/bounce/bounding_planes.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

template <int D>
Query<D> query_after(const Projectile<D>& projectile, DVec<D> move) {
  return {projectile.world, projectile.filter, projectile.placed_at(projectile.position + move)};
}

/// The shortest move that takes the way out of each collider, also of those that the others lead into.
template <int D>
std::optional<DVec<D>> move_by_ways_out(const Projectile<D>& projectile) {
  BoundingPlanes<D> planes;
  std::optional<DVec<D>> move = DVec<D>{};
  for (std::size_t round = 0; move && round < BoundingPlanes<D>::capacity; ++round) {
    Contact<D> deepest;
    if (query_after(projectile, *move).overlaps({&deepest, 1}) == 0) return move;
    const DVec<D> normal = unit(precise(deepest.normal));
    planes.add(normal, -deepest.depth - dot(normal, *move));
    move = planes.nearest({}, projectile.tolerance / 4);
  }
  return std::nullopt;
}

/// Two colliders that abut may each lead into the other. So this tries the axes and the diagonals, ever further out.
template <int D>
std::optional<DVec<D>> move_by_search(const Projectile<D>& projectile, double within) {
  constexpr int directions = D == 2 ? 9 : 27;
  constexpr double growth = 1.25;
  double distance = projectile.size / 8;
  while (distance < within) {
    for (int code = 0; code < directions; ++code) {
      DVec<D> direction;
      for (int axis = 0, digits = code; axis < D; ++axis, digits /= 3) direction[axis] = (digits + 1) % 3 - 1;
      if (code != 0 && query_after(projectile, unit(direction) * distance).fits()) return unit(direction) * distance;
    }
    distance *= growth;
  }
  return std::nullopt;
}

}  // namespace

template <int D>
std::optional<DVec<D>> free_place_near(const Projectile<D>& projectile) {
  constexpr double farthest_search = 64;  // in half widths
  // Ways out that nearly oppose each other agree only far away, so a search may find a nearer place.
  constexpr double surely_near = 2;
  std::optional<DVec<D>> move = move_by_ways_out(projectile);
  if (!move || length(*move) > surely_near * projectile.size) {
    const double within = min(move ? length(*move) : unbounded, farthest_search * projectile.size);
    if (const std::optional<DVec<D>> nearer = move_by_search(projectile, within)) move = nearer;
  }
  return move ? std::optional(projectile.position + *move) : std::nullopt;
}

template std::optional<DVec2> free_place_near(const Projectile<2>&);
template std::optional<DVec3> free_place_near(const Projectile<3>&);

}  // namespace sidle::detail
