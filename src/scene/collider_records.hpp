// A second account of a scene's colliders, in a form that snapshots share.
#pragma once

#include <cstdint>

#include "space/access.hpp"
#include "space/grid_edits.hpp"
#include "space/shared_array.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

template <int D>
struct ColliderRecord {
  ColliderId id = {};
  bool is_alive = false;
  std::uint32_t next_free = no_index;  // once it is removed
  ColliderDef<D> def = {};             // with a grid's origin as the shape
  GridEdits edits = {};
  std::uint64_t shape_digest = 0;
  std::uint64_t digest = 0;
};

/// Null for a shape of another kind, and for a grid that was never created.
template <int D>
const GridData* grid_of(const ColliderDef<D>& def) {
  if constexpr (D == 2) {
    if (const auto* tiles = def.shape.template get_if<TileGrid>()) return Access::grid(*tiles);
  }
  return nullptr;
}

/// How bytes name a shape: a grid by its origin.
inline Shape2 as_first_given(const Shape2& shape) {
  const auto* grid = shape.get_if<TileGrid>();
  return grid != nullptr ? origin_of(*grid) : shape;
}
inline Shape3 as_first_given(const Shape3& shape) { return shape; }

/// Each change of the world is written here as well. So a save is one pointer, and a restore visits what differs.
template <int D>
class ColliderRecords {
 public:
  /// After a collider was added, replaced or removed. `given` is what the game gave, or null.
  void note(const WorldData<D>& world, std::uint32_t index, const ColliderDef<D>* given);
  void note_pose(std::uint32_t index, const Pose<D>& pose);
  void note_tile(std::uint32_t index, const GridData& grid, Cell cell);

  /// Before they are used, each index below `count()` must have been given a record.
  void put(const ColliderRecord<D>& record);
  void set_first_free(std::uint32_t index) { first_free_ = index; }

  /// Turns a world that `before` tells of into the one that these tell of.
  void apply(WorldData<D>& world, const ColliderRecords& before) const;

  const SharedArray<ColliderRecord<D>>& items() const { return items_; }
  /// Of the indices that were ever used, each of which has a record.
  std::uint32_t count() const { return count_; }
  std::uint32_t first_free() const { return first_free_; }
  std::uint64_t digest() const { return digest_; }

 private:
  template <class Change>
  void change(std::uint32_t index, const Change& edit);

  SharedArray<ColliderRecord<D>> items_;
  std::uint32_t count_ = 0;
  std::uint32_t first_free_ = no_index;
  std::uint64_t digest_ = 0;  // the sum of the records'
};

extern template class ColliderRecords<2>;
extern template class ColliderRecords<3>;

}  // namespace sidle::detail
