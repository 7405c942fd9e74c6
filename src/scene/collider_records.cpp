#include "scene/collider_records.hpp"

#include <utility>

#include "scene/snapshot/digests.hpp"

namespace sidle::detail {
namespace {

/// A grid that has been in a scene before keeps its origin, so that bytes can still name the level's grid.
void note_grid(ColliderRecord<2>& record) {
  if (grid_of(record.def) == nullptr) return;
  TileGrid& given = *Access::editable_grid(record.def.shape);
  const TileGrid origin = origin_of(given);
  if (Access::grid(origin) != Access::grid(given))
    record.edits = GridEdits::of(*Access::grid(given), *Access::grid(origin));
  given = origin;
}

void note_grid(ColliderRecord<3>& /*record*/) {}

/// The world's grid is kept if it has been edited from the same origin, and only the cells that differ are written.
void apply_record(WorldData<2>& world, const ColliderRecord<2>& record, const ColliderRecord<2>* before) {
  ColliderDef2 def = record.def;
  if (const GridData* origin = grid_of(record.def)) {
    TileGrid& grid = *Access::editable_grid(def.shape);
    if (before != nullptr && grid_of(before->def) == origin && !before->edits.is_empty()) {
      TileGrid& kept = *Access::editable_grid(world.colliders[record.id.index].def.shape);
      record.edits.apply(Access::own(kept), before->edits);
      grid = kept;
    } else {
      grid = record.edits.applied_to(grid);
    }
  }
  world.place(record.id.index, def);
}

void apply_record(WorldData<3>& world, const ColliderRecord<3>& record, const ColliderRecord<3>* /*before*/) {
  world.place(record.id.index, record.def);
}

}  // namespace

template <int D>
template <class Change>
void ColliderRecords<D>::change(std::uint32_t index, const Change& edit) {
  ColliderRecord<D>& record = items_.edit(index);
  digest_ -= record.digest;
  edit(record);
  record.digest = record_digest_of(record);
  digest_ += record.digest;
  count_ = max(count_, index + 1);
}

template <int D>
void ColliderRecords<D>::note(const WorldData<D>& world, std::uint32_t index, const ColliderDef<D>* given) {
  const Collider<D>& collider = world.colliders[index];
  change(index, [&](ColliderRecord<D>& record) {
    record = {.id = collider.id, .is_alive = given != nullptr, .next_free = collider.next_free};
    if (given == nullptr) return;
    record.def = *given;
    note_grid(record);
    record.shape_digest = shape_digest_of(record.def.shape);
  });
  first_free_ = world.first_free;
}

template <int D>
void ColliderRecords<D>::note_pose(std::uint32_t index, const Pose<D>& pose) {
  change(index, [&](ColliderRecord<D>& record) {
    record.def.position = pose.position;
    record.def.rotation = pose.rotation;
  });
}

template <int D>
void ColliderRecords<D>::note_tile(std::uint32_t index, const GridData& grid, Cell cell) {
  change(index, [&](ColliderRecord<D>& record) { record.edits.note(grid, cell); });
}

template <int D>
void ColliderRecords<D>::put(const ColliderRecord<D>& record) {
  change(record.id.index, [&](ColliderRecord<D>& old) { old = record; });
}

template <int D>
void ColliderRecords<D>::apply(WorldData<D>& world, const ColliderRecords& before) const {
  world.colliders.resize(max(count_, before.count_));
  items_.for_each_difference(before.items_, [&](std::uint32_t index, const auto* record, const auto* old) {
    if (record != nullptr && record->is_alive) {
      apply_record(world, *record, old);
    } else {
      world.vacate(index);
    }
    if (record == nullptr) return;
    world.colliders[index].id = record->id;
    world.colliders[index].next_free = record->next_free;
  });
  world.colliders.resize(count_);
  world.first_free = first_free_;
}

template class ColliderRecords<2>;
template class ColliderRecords<3>;

}  // namespace sidle::detail
