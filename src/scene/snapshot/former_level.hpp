// The migration of format 1. Its bytes name shapes and bases as sidle 0.1 read them from the level's file, so they are
// read against that former level, and what they change in it is then carried over to today's.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "scene/snapshot/snapshot_data.hpp"

namespace sidle::detail {

/// A grid today, and as 0.1 had it.
struct GridTwins {
  TileGrid now = {};
  TileGrid was = {};
  Vec2 offset = {};  // from the corner of `was` to that of `now`
  std::uint64_t digest = 0;
  std::uint64_t former_digest = 0;
};

template <int D>
class FormerLevel {
 public:
  /// `base` must outlive it.
  FormerLevel(const SceneState<D>& base, std::span<const Shape<D>> shapes);

  const ColliderRecords<D>& base() const { return former_base_; }
  std::span<const Shape<D>> shapes() const { return former_shapes_; }

  /// Takes a snapshot that was read against these two.
  void migrate(SnapshotData<D>& saved) const;

 private:
  const GridTwins& twins_of(const TileGrid& grid);
  ColliderRecord<D> former_record(ColliderRecord<D> record);
  ColliderRecord<D> migrated_record(ColliderRecord<D> record, const ColliderRecord<D>* in_base) const;
  bool is_of_the_level(const ColliderRecord<D>& saved) const;
  std::vector<std::uint32_t> new_indices(const ColliderRecords<D>& saved) const;
  ColliderRecords<D> migrated_records(const ColliderRecords<D>& saved, std::span<const std::uint32_t> indices) const;

  const SceneState<D>& base_;
  ColliderRecords<D> former_base_;
  std::vector<Shape<D>> former_shapes_;
  std::vector<std::uint32_t> index_in_base_;  // by the former index; `no_index` for a collider that is gone
  std::map<const GridData*, GridTwins> by_grid_;
  std::map<const GridData*, const GridTwins*> by_former_grid_;
};

extern template class FormerLevel<2>;
extern template class FormerLevel<3>;

}  // namespace sidle::detail
