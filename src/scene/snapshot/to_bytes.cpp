// Writing snapshots and states as bytes. from_bytes.cpp has the same parts in the same order.
#include <sidle/snapshot.hpp>

#include "scene/snapshot/encoder.hpp"
#include "scene/snapshot/framing.hpp"
#include "scene/snapshot/snapshot_data.hpp"
#include "world/placement.hpp"

namespace sidle {
namespace detail {
namespace {

using Writer = Encoder<ByteWriter>;

void write_edits(Writer& out, const GridData& origin, const GridEdits& edits) {
  out(edits.block_layers(), edits.added_count());
  for (std::uint32_t place = 0; place < edits.added_count(); ++place) out(edits.added_id(place));
  std::size_t count = 0;
  edits.for_each_cell(origin, [&](std::size_t /*index*/, PackedTile /*tile*/) { ++count; });
  out(count);
  std::size_t next = 0;
  edits.for_each_cell(origin, [&](std::size_t index, PackedTile tile) {
    out(index - next, tile);
    next = index + 1;
  });
}

template <int D>
void write_collider(Writer& out, const ColliderRecord<D>& record) {
  out(record.id, record.is_alive);
  if (!record.is_alive) return out(record.next_free);
  if (is_named(record.def.shape)) {
    out(ShapeCode::named, record.shape_digest);
  } else {
    out(record.def.shape);
  }
  out(record.def);
  if (const GridData* origin = grid_of(record.def)) write_edits(out, *origin, record.edits);
}

template <int D>
void write_colliders(Writer& out, const ColliderRecords<D>& records, const ColliderRecords<D>& base) {
  // Indices are never given back, so a base with more of them is not of this one's past.
  if (base.count() > records.count()) return write_colliders(out, records, {});
  std::size_t count = 0;
  records.items().for_each_difference(base.items(), [&](auto... /*any*/) { ++count; });
  out(base.count(), base.digest(), count);
  records.items().for_each_difference(
      base.items(), [&](auto /*index*/, const auto* record, const auto* /*old*/) { write_collider(out, *record); });
  out(records.first_free());
}

template <int D>
void write_characters(Writer& out, const SnapshotData<D>& saved) {
  out(saved.character_count);
  std::size_t place = 0;
  HotData<D> hot;
  auto listed = saved.roster.indices.begin();
  saved.cold_data.for_each([&](std::uint32_t index, const ColdData<D>& cold) {
    if (listed != saved.roster.indices.end() && *listed == index) {
      place = saved.hot.read(place, hot);
      ++listed;
    }
    out(cold);
    if (!cold.is_alive) return;
    out(hot, hot.is_disturbed);
    if (hot.has_motor) out(saved.motors[index]);
  });
  out(saved.first_free_character);
}

template <int D>
void write_changes(Writer& out, const std::vector<Bounds<D>>& changes) {
  out(changes.size());
  for (const Bounds<D>& change : changes)
    out(upper(change.min, everywhere<D>.min), lower(change.max, everywhere<D>.max));
}

}  // namespace
}  // namespace detail

template <int D>
std::vector<std::byte> Snapshot<D>::to_bytes(const Snapshot& base) const {
  const detail::SnapshotData<D>& saved = data();
  detail::Writer out;
  out.begin(detail::Content::snapshot, D);
  out(saved.version, static_cast<const detail::Features&>(saved));
  detail::write_colliders(out, saved.records, base.data().records);
  detail::write_characters(out, saved);
  out(saved.moves);
  detail::write_changes(out, saved.changes);
  out(saved.trigger_overlaps, saved.contacts, saved.events_digest);
  return out.finish();
}

template <int D>
std::vector<std::byte> CharacterState<D>::to_bytes() const {
  detail::Writer out;
  out.begin(detail::Content::state, D);
  out(*this);
  return out.finish();
}

template std::vector<std::byte> Snapshot<2>::to_bytes(const Snapshot2&) const;
template std::vector<std::byte> Snapshot<3>::to_bytes(const Snapshot3&) const;
template std::vector<std::byte> CharacterState<2>::to_bytes() const;
template std::vector<std::byte> CharacterState<3>::to_bytes() const;

}  // namespace sidle
