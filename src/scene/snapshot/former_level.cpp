#include "scene/snapshot/former_level.hpp"

#include <algorithm>

#include "scene/events/party_order.hpp"
#include "scene/snapshot/digests.hpp"
#include "scene/snapshot/encoder.hpp"
#include "world/former_reading.hpp"

namespace sidle::detail {
namespace {

/// What `to` becomes by the changes that made `def` of `from`. Only these fields are a loader's.
ColliderDef2 rebased(ColliderDef2 def, const ColliderDef2& from, const ColliderDef2& to) {
  def.shape = to.shape;
  if (from.position != to.position) def.position = to.position + (def.position - from.position);
  if (digest_of(def.rotation) == digest_of(from.rotation)) def.rotation = to.rotation;
  if (def.layer == from.layer) def.layer = to.layer;
  if (def.one_way == from.one_way) def.one_way = to.one_way;
  return def;
}

/// The loader of 0.1 described only the kinds that a grid uses, in the order of their first use.
TileGrid with_used_kinds(const TileGrid& grid) {
  const GridData& data = *Access::grid(grid);
  TileGridDef def = {
      .width = data.width, .height = data.height, .tile_size = data.tile_size, .solid_outside = data.solid_outside};
  std::vector<bool> is_used(data.summaries.size());
  data.cells.for_each_tile([&](Cell /*cell*/, PackedTile tile) {
    if (!is_used[tile >> flip_bits]) def.kinds.push_back(data.kinds->by_index[tile >> flip_bits]);
    is_used[tile >> flip_bits] = true;
  });
  TileGrid used = *TileGrid::create(def);
  data.cells.for_each_tile([&](Cell cell, PackedTile /*tile*/) { used.set_tile(cell, grid.tile(cell)); });
  return used;
}

/// Makes in `onto`, whose corner lies at `offset` from theirs, the edits that made `edited` of `origin`.
TileGrid with_edits_of(const TileGrid& edited, const TileGrid& origin, TileGrid onto, Vec2 offset) {
  Access::grid(edited)->cells.for_each_difference(Access::grid(origin)->cells, [&](Cell cell, PackedTile /*tile*/) {
    onto.set_tile(cell_at(centre_of(cell, origin.tile_size()) - precise(offset), onto.tile_size()), edited.tile(cell));
  });
  return onto;
}

/// Gives a record of the grid `from` the grid `to`, with the same edits.
void swap_grid(ColliderRecord<2>& record, const TileGrid& from, const TileGrid& to, Vec2 offset) {
  record.def.shape = to;
  if (Access::grid(from) == Access::grid(to) || record.edits.is_empty()) return;
  const TileGrid edited = with_edits_of(record.edits.applied_to(from), from, to, offset);
  record.edits = GridEdits::of(*Access::grid(edited), *Access::grid(to));
}

/// Finds what a map's loader has said of the colliders of a base.
class FormerReadings {
 public:
  explicit FormerReadings(const ColliderRecords<3>& /*base*/) {}
  explicit FormerReadings(const ColliderRecords<2>& base) {
    base.items().for_each([&](std::uint32_t /*index*/, const ColliderRecord<2>& record) {
      const auto& reading = Access::former(record.def.shape);
      if (!reading) return;
      for (const auto& other : reading->others) by_key_.emplace(key_of(other->now), other.get());
    });
  }

  /// Calls `visit(record, is_gone)` for each collider that 0.1 had in its place. Its own grid is still today's.
  template <class Visitor>
  void for_each_in_place_of(const ColliderRecord<2>& record, const Visitor& visit) const {
    const FormerReading* reading = of(record.def);
    if (reading == nullptr) return visit(record, false);
    const auto visit_gone = [&](const ColliderDef2& gone) {
      ColliderRecord<2> was = {.id = record.id, .is_alive = true, .def = rebased(record.def, reading->now, gone)};
      if (const auto* grid = gone.shape.get_if<TileGrid>()) was.def.shape = with_used_kinds(*grid);
      visit(was, true);
    };
    std::for_each(reading->gone_before.begin(), reading->gone_before.end(), visit_gone);
    if (reading->was) {
      ColliderRecord<2> was = record;
      was.def = rebased(record.def, reading->now, *reading->was);
      if (grid_of(record.def) != nullptr) was.def.shape = record.def.shape;
      visit(was, false);
    }
    std::for_each(reading->gone_after.begin(), reading->gone_after.end(), visit_gone);
  }

  template <class Visitor>
  void for_each_in_place_of(const ColliderRecord<3>& record, const Visitor& visit) const {
    visit(record, false);
  }

 private:
  /// Null for a collider that 0.1 had just so.
  const FormerReading* of(const ColliderDef2& def) const {
    if (const auto& reading = Access::former(def.shape)) return reading.get();
    if (const GridData* grid = grid_of(def)) return grid->former.get();
    const auto found = by_key_.find(key_of(def));
    return found != by_key_.end() ? found->second : nullptr;
  }

  static std::uint64_t key_of(const ColliderDef2& def) {
    return digest_of(def.shape, def.position, def.rotation, def.trigger);
  }

  std::map<std::uint64_t, const FormerReading*> by_key_;
};

/// Gives a collider its new index. One that is gone gets the null id.
struct Renumbering {
  std::span<const std::uint32_t> indices;

  std::uint32_t operator()(std::uint32_t index) const { return index < indices.size() ? indices[index] : no_index; }

  void operator()(ColliderId& id) const {
    const std::uint32_t index = (*this)(id.index);
    id = id && index != no_index ? ColliderId{index, id.generation} : ColliderId{};
  }
};

template <int D>
void renumber_characters(SnapshotData<D>& saved, const Renumbering& renumber) {
  const PackedHotData<D> before = std::exchange(saved.hot, {});
  HotData<D> hot;
  for (std::size_t i = 0, place = 0; i < saved.roster.indices.size(); ++i) {
    place = before.read(place, hot);
    hot.is_disturbed = true;  // it may stand where a wall has appeared
    renumber(hot.state.ground_collider);
    renumber(hot.step.crushed_by);
    for (ColliderId& crusher : hot.state.ride.crushers) renumber(crusher);
    for (Touch<D>& contact : Access::items(hot.step.contacts)) renumber(contact.collider);
    saved.hot.push_back(hot);
  }
}

/// `pair_of` gives an item's `ContactPair`.
template <class Item, class PairOf>
void renumber_pairs(std::vector<Item>& items, const Renumbering& renumber, const PairOf& pair_of) {
  for (Item& item : items) {
    renumber(pair_of(item).self.collider);
    renumber(pair_of(item).other.collider);
  }
  const auto is_gone = [](const Party& party) { return !party.collider && !party.character; };
  std::erase_if(items, [&](Item& item) { return is_gone(pair_of(item).self) || is_gone(pair_of(item).other); });
}

template <int D>
void renumber_meetings(SnapshotData<D>& saved, const Renumbering& renumber) {
  renumber_pairs(saved.trigger_overlaps, renumber, [](auto& overlap) -> ContactPair<D>& { return overlap.pair; });
  renumber_pairs(saved.contacts, renumber, [](auto& pair) -> ContactPair<D>& { return pair; });
  for (ContactPair<D>& pair : saved.contacts) {
    if (key_of(pair.other) < key_of(pair.self)) pair = turned_round(pair);
  }
  std::stable_sort(saved.trigger_overlaps.begin(), saved.trigger_overlaps.end(),
                   [](const auto& a, const auto& b) { return key_of(a.pair) < key_of(b.pair); });
  std::stable_sort(saved.contacts.begin(), saved.contacts.end(),
                   [](const auto& a, const auto& b) { return key_of(a) < key_of(b); });
}

/// The records are today's already.
template <int D>
void renumber_moves(SnapshotData<D>& saved, const Renumbering& renumber) {
  for (PlatformMove<D>& move : saved.moves) renumber(move.collider);
  std::erase_if(saved.moves, [](const PlatformMove<D>& move) { return !move.collider; });
  for (PlatformMove<D>& move : saved.moves) {
    const ColliderDef<D>& def = saved.records.items().find(move.collider.index)->def;
    move.to.position += def.position - move.from.position;
    move.from = {def.position, def.rotation};
  }
}

}  // namespace

template <int D>
FormerLevel<D>::FormerLevel(const SceneState<D>& base, std::span<const Shape<D>> shapes) : base_(base) {
  const FormerReadings readings(base.records);
  std::vector<ColliderRecord<D>> records;
  std::vector<std::uint32_t> former_indices(base.records.count(), no_index);
  base.records.items().for_each([&](std::uint32_t index, const ColliderRecord<D>& record) {
    readings.for_each_in_place_of(record, [&](const ColliderRecord<D>& former, bool is_gone) {
      if (!is_gone) former_indices[index] = static_cast<std::uint32_t>(records.size());
      index_in_base_.push_back(is_gone ? no_index : index);
      records.push_back(former_record(former));
    });
  });
  for (ColliderRecord<D>& record : records) {
    record.id.index = former_base_.count();
    record.next_free = Renumbering{former_indices}(record.next_free);
    former_base_.put(record);
  }
  for (const Shape<D>& shape : shapes) {
    former_shapes_.push_back(former_record({.is_alive = true, .def = {.shape = as_first_given(shape)}}).def.shape);
  }
}

template <int D>
const GridTwins& FormerLevel<D>::twins_of(const TileGrid& grid) {
  const auto [entry, is_new] = by_grid_.try_emplace(Access::grid(grid), GridTwins{.now = grid, .was = grid});
  GridTwins& twins = entry->second;
  if (!is_new) return twins;
  if (const FormerReading* reading = Access::grid(grid)->former.get(); reading != nullptr && reading->was) {
    twins.offset = reading->now.position - reading->was->position;
    twins.was = with_edits_of(grid, *reading->now.shape.get_if<TileGrid>(),
                              with_used_kinds(*reading->was->shape.get_if<TileGrid>()), -twins.offset);
  }
  twins.digest = shape_digest_of<2>(twins.now);
  twins.former_digest = former_digest_of<2>(twins.was);
  by_former_grid_.emplace(Access::grid(twins.was), &twins);
  return twins;
}

template <int D>
ColliderRecord<D> FormerLevel<D>::former_record(ColliderRecord<D> record) {
  if constexpr (D == 2) {
    if (grid_of(record.def) != nullptr) {
      const GridTwins& twins = twins_of(*record.def.shape.template get_if<TileGrid>());
      swap_grid(record, twins.now, twins.was, -twins.offset);
      record.shape_digest = twins.former_digest;
      return record;
    }
  }
  record.shape_digest = former_digest_of(record.def.shape);
  return record;
}

/// `in_base` is null unless the record is of that collider of the level, however it has been moved or edited.
template <int D>
ColliderRecord<D> FormerLevel<D>::migrated_record(ColliderRecord<D> record, const ColliderRecord<D>* in_base) const {
  if constexpr (D == 2) {
    const GridData* const grid = grid_of(record.def);
    if (in_base != nullptr)
      record.def = rebased(record.def, former_base_.items().find(record.id.index)->def, in_base->def);
    if (grid != nullptr) {
      const GridTwins& twins = *by_former_grid_.find(grid)->second;
      if (in_base == nullptr) record.def.position += twins.offset;
      swap_grid(record, twins.was, twins.now, twins.offset);
      record.shape_digest = twins.digest;
      return record;
    }
  }
  record.shape_digest = shape_digest_of(record.def.shape);
  return record;
}

template <int D>
bool FormerLevel<D>::is_of_the_level(const ColliderRecord<D>& saved) const {
  const ColliderRecord<D>* former = former_base_.items().find(saved.id.index);
  return former != nullptr && former->is_alive && saved.is_alive && saved.id == former->id &&
         saved.shape_digest == former->shape_digest;
}

/// The level's colliders take the indices that the game has just been given for them. Others keep theirs if those are
/// free, and else come last.
template <int D>
std::vector<std::uint32_t> FormerLevel<D>::new_indices(const ColliderRecords<D>& saved) const {
  const bool has_level = saved.count() >= former_base_.count();  // bytes without a base may be of any scene
  const std::uint32_t taken = has_level ? base_.records.count() : 0;
  std::uint32_t next = max(saved.count(), taken);
  std::vector<std::uint32_t> indices = has_level ? index_in_base_ : std::vector<std::uint32_t>();
  indices.resize(saved.count(), no_index);
  saved.items().for_each([&](std::uint32_t index, const ColliderRecord<D>& record) {
    if (indices[index] == no_index && !(has_level && is_of_the_level(record))) {
      indices[index] = index >= taken ? index : next++;
    }
  });
  return indices;
}

template <int D>
ColliderRecords<D> FormerLevel<D>::migrated_records(const ColliderRecords<D>& saved,
                                                    std::span<const std::uint32_t> indices) const {
  const bool has_level = saved.count() >= former_base_.count();
  ColliderRecords<D> records = has_level ? base_.records : ColliderRecords<D>{};
  const Renumbering renumber = {indices};
  saved.items().for_each([&](std::uint32_t index, const ColliderRecord<D>& old) {
    if (indices[index] == no_index) return;
    const bool is_in_base = has_level && is_of_the_level(old);
    if (is_in_base && old.digest == former_base_.items().find(index)->digest) return;
    ColliderRecord<D> record = migrated_record(old, is_in_base ? base_.records.items().find(indices[index]) : nullptr);
    renumber(record.id);
    record.next_free = renumber(record.next_free);
    records.put(record);
  });
  // The indices that gone colliders have left unused are free.
  records.set_first_free(renumber(saved.first_free()));
  for (std::uint32_t index = records.count(); index-- > 0;) {
    if (records.items().find(index) != nullptr) continue;
    records.put({.id = {index, 1}, .next_free = records.first_free()});
    records.set_first_free(index);
  }
  return records;
}

template <int D>
void FormerLevel<D>::migrate(SnapshotData<D>& saved) const {
  const std::vector<std::uint32_t> indices = new_indices(saved.records);
  saved.records = migrated_records(saved.records, indices);
  saved.has_triggers = saved.has_triggers || base_.has_triggers;
  renumber_characters(saved, {indices});
  renumber_moves(saved, {indices});
  renumber_meetings(saved, {indices});
}

template class FormerLevel<2>;
template class FormerLevel<3>;

}  // namespace sidle::detail
