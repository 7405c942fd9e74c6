/// @file
/// A world: colliders, and questions about them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <sidle/collider.hpp>
#include <sidle/query.hpp>
#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>
#include <sidle/simd.hpp>

namespace sidle {

namespace detail {
struct Access;
template <int D>
struct WorldData;
}  // namespace detail

/// What is fixed for the life of a world.
struct WorldOptions {
  /// One that is not available is an invalid argument, and `best` takes its place.
  Simd simd = Simd::best;
  /// Gets one line for each invalid argument (a stale id, NaN, a negative size), on the thread that made it.
  /// By default the line goes to standard error. Such a call changes nothing.
  std::function<void(std::string_view message)> on_error = {};
};

/// A set of colliders that answers queries. Const calls allocate nothing, and many threads may make them at once.
/// Positions and motions are in world units.
///
/// Touching is not overlapping. A ray or a sweep that starts touching a collider hits it, at 0, only if it moves into
/// it. One that starts inside a solid shape, or overlapping, hits it at 0 with the normal of the nearest way out.
/// An overlap that the rounding of floats can explain counts as touching. A ray from outside is stopped even by an
/// edge, so it never slips between neighbours. A triangle has no inside: a ray that starts on one moves into it if it
/// leaves by the back, the side that sees the corners clockwise. After an invalid argument a query finds nothing, and
/// `fits` is false.
///
/// A closed mesh that is a trigger has an inside, as a solid shape does.
///
/// A shape fits where its sweep ends: at `position + motion`, or at `position + motion * fraction` after a hit from
/// outside. So a sweep from there that leads away is free.
///
/// The tiles of a grid and the parts of a polygon are one solid: no edge between two of them is ever hit. Where solid
/// colliders abut, what lands on the seam gets the normal of their common surface. A ray that starts on a polyline
/// leaves it, to either side. What is one-way is hit only from outside, on a side that faces `one_way`, and overlaps
/// nothing. Each tile and each segment counts by itself; for a mesh the first touch decides.
template <int D>
class World {
 public:
  /// Without colliders.
  World();
  /// The same, with options.
  explicit World(WorldOptions options);
  /// A copy has the same colliders under the same ids, and shares their meshes.
  World(const World& other);
  /// As the copy constructor.
  World& operator=(const World& other);
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  /// As the move constructor.
  World& operator=(World&& other) noexcept;
  ~World();

  /// Adds a copy of the collider. Returns its id, or the null id after an invalid argument.
  ColliderId add(const ColliderDef<D>& collider);
  /// Makes the id stale. Like every edit, it returns false after an invalid argument.
  bool remove(ColliderId id);
  /// Puts a collider somewhere else. It carries and pushes nobody on the way.
  /// A bare position keeps its rotation.
  bool teleport(ColliderId id, Destination<D> to);
  /// Changes anything about a collider, and keeps its id.
  bool replace(ColliderId id, const ColliderDef<D>& collider);

  /// Makes the point `origin` the new zero, by taking it from the position of every collider. A large world does so to
  /// keep the action where floats are fine. Returns false after an invalid argument, such as one that puts something
  /// beyond 1e12.
  bool shift_origin(Vec<D> origin);

  /// False, and no error, for a stale or null id.
  bool contains(ColliderId id) const;
  /// The collider as it is now, or nothing for a stale or null id.
  std::optional<ColliderDef<D>> get(ColliderId id) const;
  /// How many colliders there are.
  std::size_t size() const;
  /// The instructions in use; never `best`.
  Simd simd() const;

  /// Changes a cell of a grid at once, as `TileGrid::set_tile` does. Other colliders with that grid keep theirs.
  /// Returns false after an invalid argument, such as a cell outside the grid.
  bool set_tile(ColliderId grid, Cell cell, Tile tile) requires(D == 2);
  /// What a cell holds. Outside the grid, an empty tile.
  Tile tile(ColliderId grid, Cell cell) const requires(D == 2);
  /// The cell that holds a point of the world. It may lie outside the grid.
  Cell cell_at(ColliderId grid, Vec2 point) const requires(D == 2);
  /// The centre of a cell, in the world.
  Vec2 centre_of(ColliderId grid, Cell cell) const requires(D == 2);

  /// The first hit on the line from `origin` to `origin + motion`.
  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion, const Filter& filter = {}) const;
  /// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
  std::size_t raycast_all(Vec<D> origin, Vec<D> motion, std::span<Hit<D>> hits, const Filter& filter = {}) const;

  /// A shape cast: the first hit of a ball, a capsule or a box that moves by `motion` without rotating.
  /// In 2D the shape of any query may also be a convex polygon of up to 64 points. The pose places their origin.
  std::optional<Hit<D>> sweep(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, const Filter& filter = {}) const;
  /// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
  std::size_t sweep_all(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, std::span<Hit<D>> hits,
                        const Filter& filter = {}) const;

  /// A contact with each collider that such a shape overlaps. Its normal and depth are the shortest move that frees the
  /// shape from the whole of that collider, and it names the tile or triangle that is overlapped most. The search is
  /// bounded: from dozens of tiles deep, or among many slopes or triangles, the move frees but may not be the
  /// shortest. Fills `contacts` deepest first, and returns the total, which may be more than fit.
  std::size_t overlap(const Shape<D>& shape, Pose<D> pose, std::span<Contact<D>> contacts,
                      const Filter& filter = {}) const;
  /// Whether the shape overlaps nothing.
  bool fits(const Shape<D>& shape, Pose<D> pose, const Filter& filter = {}) const;
  /// Each cell of a grid whose tile the shape overlaps, by the tile's own shapes, as for a bomb that breaks tiles.
  /// Unlike `overlap` it lists one-way tiles too, and not the solid outside. Fills `cells` by the index of the grid's
  /// id, then by row, then by column, and returns the total, which may be more than fit.
  std::size_t overlap_cells(const Shape2& shape, Pose2 pose, std::span<Surface2> cells, const Filter& filter = {}) const
      requires(D == 2);

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::WorldData<D>> data_;
};

extern template class World<2>;
extern template class World<3>;
using World2 = World<2>;  ///< `World` in 2D.
using World3 = World<3>;  ///< `World` in 3D.

}  // namespace sidle
