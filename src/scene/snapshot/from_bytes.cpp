// Reading snapshots and states from bytes. What is accepted is as safe to tick as a scene that was built by calls.
#include <sidle/snapshot.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_drive.hpp"
#include "scene/events/party_order.hpp"
#include "scene/snapshot/decoder.hpp"
#include "scene/snapshot/digests.hpp"
#include "scene/snapshot/former_level.hpp"
#include "scene/snapshot/snapshot_data.hpp"

namespace sidle {
namespace detail {
namespace {

// What restoring takes, in bytes, rounded up from a 64-bit platform so that all platforms agree. All else that bytes
// hold takes less than they earn.
constexpr std::uint64_t memory_of_removed_character = 1400;
constexpr std::uint64_t memory_of_unused_motor = 700;
constexpr std::uint64_t memory_of_removed_collider = 500;
constexpr std::uint64_t memory_of_edited_grid = 4000;
constexpr std::uint64_t memory_of_kind_summary = 16;
constexpr std::uint64_t memory_of_kind = 200;
constexpr std::uint64_t memory_of_tile_piece = 10;  // of the `TileShape` that eight of them stem from
constexpr std::uint64_t memory_of_node = 160;       // of a `SharedArray`

/// The shapes that bytes may name. They are listed when the first is asked for, as most bytes name none.
template <int D>
class Catalogue {
 public:
  Catalogue(const ColliderRecords<D>& base, std::span<const Shape<D>> shapes, std::uint32_t format)
      : base_(base), shapes_(shapes), format_(format) {}

  /// `index` is the collider's. Null if there is no such shape.
  const Shape<D>* find(std::uint64_t digest, std::uint32_t index) {
    const ColliderRecord<D>* same = base_.items().find(index);
    if (same != nullptr && same->is_alive && same->shape_digest == digest) return &same->def.shape;
    list();
    const auto found = by_digest_.find(digest);
    return found != by_digest_.end() ? &found->second : nullptr;
  }

  /// True only the first time for each grid.
  bool note_edit(const GridData& grid) { return edited_.insert(&grid).second; }

 private:
  void list() {
    if (std::exchange(is_listed_, true)) return;
    base_.items().for_each([&](std::uint32_t /*index*/, const ColliderRecord<D>& record) {
      if (is_named(record.def.shape)) by_digest_.emplace(record.shape_digest, record.def.shape);
    });
    for (const Shape<D>& given : shapes_) {
      const Shape<D> shape = as_first_given(given);
      if (is_named(shape)) by_digest_.emplace(format_ == 1 ? former_digest_of(shape) : shape_digest_of(shape), shape);
    }
  }

  const ColliderRecords<D>& base_;
  std::span<const Shape<D>> shapes_;
  std::uint32_t format_;
  bool is_listed_ = false;
  std::map<std::uint64_t, Shape<D>> by_digest_;
  std::set<const GridData*> edited_;
};

/// Tries the edits of one collider on a copy of its cells, and spends the memory that restoring them will take.
class EditTrial {
 public:
  EditTrial(Decoder& in, const GridData& origin)
      : in_(in), origin_(origin), cells_(origin.cells), bits_(origin.occupied) {
    in.spend(memory_of_edited_grid + cells_.chunks().copy_bytes() + bits_.chunks().copy_bytes() +
             memory_of_kind_summary * origin.summaries.size());
  }

  void put(std::size_t index, PackedTile tile, const KindSummary& kind) {
    const std::uint64_t before = allocated_bytes();
    cells_.set(origin_.cell_of(index), tile);
    bits_.set(origin_.cell_of(index), kind.layer != 0);
    in_.spend(allocated_bytes() - before);
    // The record takes a node for each digit of the run's number that is new.
    std::size_t run = index / GridEdits::run_length;
    for (std::size_t last = std::exchange(last_run_, run); last != run; last /= 16, run /= 16)
      in_.spend(memory_of_node);
  }

 private:
  std::uint64_t allocated_bytes() const { return cells_.chunks().allocated_bytes() + bits_.chunks().allocated_bytes(); }

  Decoder& in_;
  const GridData& origin_;
  TileCells cells_;
  CellBits bits_;
  std::size_t last_run_ = 0;
};

void read_added_ids(Decoder& in, const GridData& origin, GridEdits& edits) {
  auto ids = in.next<std::vector<std::uint32_t>>();
  const std::size_t kinds = origin.summaries.size() + ids.size();
  in.expect(kinds <= max_tile_kinds + 1, "a grid has too many tile ids");
  if (!in.ok() || ids.empty()) return;
  in.spend(memory_of_kind * kinds + memory_of_tile_piece * origin.shapes->pieces.size() + memory_of_node * ids.size());
  for (const std::uint32_t id : ids) {
    in.expect(!origin.kinds->indices.contains(id), "a grid has a tile id twice");
    edits.add_id(id);
  }
  std::sort(ids.begin(), ids.end());
  in.expect(std::adjacent_find(ids.begin(), ids.end()) == ids.end(), "a grid has a tile id twice");
}

template <int D>
GridEdits read_edits(Decoder& in, const GridData& origin, Catalogue<D>& catalogue) {
  GridEdits edits;
  edits.narrow_block_layers(in.next<std::uint32_t>());
  read_added_ids(in, origin, edits);
  auto count = in.next<std::uint32_t>();
  if (!in.ok() || (count == 0 && edits.is_empty())) return edits;
  // A game may well change all of its level once.
  if (catalogue.note_edit(origin)) in.allow(origin.cell_bytes());
  EditTrial trial(in, origin);
  for (std::uint64_t index = 0; count > 0; --count, ++index) {
    index += in.next<std::uint32_t>();
    const auto tile = in.next<PackedTile>();
    const std::size_t kind = tile >> flip_bits;
    in.expect(index < origin.cell_count(), "an edited cell is outside its grid");
    in.expect(kind < origin.summaries.size() + edits.added_count() && (kind != 0 || tile == 0),
              "an edited cell holds an unknown tile");
    if (!in.ok()) break;
    trial.put(static_cast<std::size_t>(index), tile, edits.summary(origin, tile));
    edits.put(origin, static_cast<std::size_t>(index), tile);
  }
  return edits;
}

template <int D>
ColliderRecord<D> read_collider(Decoder& in, Catalogue<D>& catalogue) {
  ColliderRecord<D> record;
  in(record.id, record.is_alive);
  in.expect(record.id.generation != 0, "a collider has the null id");
  if (!record.is_alive) {
    in(record.next_free);
    return record;
  }
  const auto code = in.next<ShapeCode>();
  bool is_missing = false;
  if (code == ShapeCode::named) {
    in(record.shape_digest);
    const Shape<D>* shape = catalogue.find(record.shape_digest, record.id.index);
    is_missing = shape == nullptr;
    if (!is_missing) record.def.shape = *shape;
  } else {
    record.def.shape = in.shape_after<D>(code);
    record.shape_digest = shape_digest_of(record.def.shape);
  }
  in(record.def);
  if (is_missing) {
    in.refuse(("they name geometry that is neither in the base nor among the shapes, for the collider with the tag " +
               std::to_string(record.def.tag) + "; another level?")
                  .c_str());
  }
  in.refuse(fault_of(record.def));
  if (const GridData* origin = grid_of(record.def)) record.edits = read_edits(in, *origin, catalogue);
  return record;
}

/// The chain of free indices must pass only through removed items that have a generation left, and must end.
template <class Item>
void check_free_chain(Decoder& in, const SharedArray<Item>& items, std::uint32_t first, std::size_t count) {
  for (std::uint32_t index = first; index != no_index; --count) {
    const Item* item = items.find(index);
    if (count == 0 || item == nullptr || item->is_alive ||
        item->id.generation == std::numeric_limits<std::uint32_t>::max()) {
      return in.refuse("a list of free ids is broken");
    }
    index = item->next_free;
  }
}

template <int D>
ColliderRecords<D> read_colliders(Decoder& in, const ColliderRecords<D>& base, std::span<const Shape<D>> shapes) {
  const auto base_count = in.next<std::uint32_t>();
  const auto base_digest = in.next<std::uint64_t>();
  in.expect(base_count == 0 || (base_count == base.count() && base_digest == base.digest()),
            "they were written against a base with other colliders; another level?");
  ColliderRecords<D> records = base_count != 0 ? base : ColliderRecords<D>{};
  Catalogue<D> catalogue(base, shapes, in.format());
  std::uint32_t least_index = 0;
  in.repeat([&] {
    const ColliderRecord<D> record = read_collider(in, catalogue);
    in.expect(record.id.index >= least_index && record.id.index <= records.count(), "a collider is out of order");
    least_index = record.id.index + 1;
    if (!record.is_alive && record.id.index >= base.count()) in.spend(memory_of_removed_collider);
    if (in.ok()) records.put(record);
  });
  records.set_first_free(in.next<std::uint32_t>());
  check_free_chain(in, records.items(), records.first_free(), records.count());
  return records;
}

/// It stood after the character, and began with the rider's place on its platform, which follows from its position.
template <int D>
Ride<D> read_ride_of_format_1(Decoder& in) {
  ColliderId platform;
  DVec<D> place_on_it;
  Vec<D> position;
  Ride<D> ride;
  in(platform, place_on_it, position, ride.crushers, ride.conveyor_velocity);
  return ride;
}

template <int D>
void read_motor(Decoder& in, SnapshotData<D>& saved, const Character<D>& character) {
  auto data = in.next<MotorData<D>>();
  for (const char* fault :
       {fault_of(data.settings), fault_of(data.motor), fault_of(data.controls), fault_of(data.input)})
    in.refuse(fault);
  for (auto index = static_cast<std::uint32_t>(saved.motors.size()); index < character.id.index; ++index) {
    if (!saved.cold_data.find(index)->is_alive) in.spend(memory_of_unused_motor);
  }
  if (!in.ok()) return;
  data.tuning = tuning_of(data.settings, character.settings.gravity);
  saved.mode_use.note(data);
  saved.motors.resize(character.id.index);
  saved.motors.push_back(data);
}

template <int D>
void read_character(Decoder& in, SnapshotData<D>& saved) {
  Character<D> character;
  character.id.index = static_cast<std::uint32_t>(saved.character_count++);
  in(static_cast<ColdData<D>&>(character));
  in.expect(character.id.generation != 0, "a character has the null id");
  if (character.is_alive) {
    in(static_cast<HotData<D>&>(character), character.is_disturbed);
    if (in.format() == 1 && saved.has_platforms) character.state.ride = read_ride_of_format_1<D>(in);
    in.refuse(fault_of(character.settings, character.state, character.input, 0));
    in.refuse(fault_of_ground(character.state));
    if (character.has_motor) read_motor(in, saved, character);
    saved.character_layers |= character.settings.layer;
    saved.character_masks |= character.settings.mask;
    saved.roster.add(character.id.index);
    saved.hot.push_back(character);
  } else {
    in.spend(memory_of_removed_character);
    saved.removed_digest += removed_digest_of<D>(character);
  }
  saved.cold_data.edit(character.id.index) = static_cast<const ColdData<D>&>(character);
}

template <int D>
void read_moves(Decoder& in, SnapshotData<D>& saved) {
  in(saved.moves);
  std::vector<std::uint32_t> indices;
  for (PlatformMove<D>& move : saved.moves) {
    const ColliderRecord<D>* record = saved.records.items().find(move.collider.index);
    if (record == nullptr || !record->is_alive || record->id != move.collider) {
      return in.refuse("a move is of a collider that is not there");
    }
    move.from = {record->def.position, record->def.rotation};
    in.refuse(fault_of(posed(record->def, move.to)));
    indices.push_back(move.collider.index);
  }
  std::sort(indices.begin(), indices.end());
  in.expect(std::adjacent_find(indices.begin(), indices.end()) == indices.end(), "a collider has two moves");
  in.expect(saved.has_platforms || saved.moves.empty(), "there are moves in a scene without platforms");
}

template <int D>
void read_meetings(Decoder& in, SnapshotData<D>& saved) {
  const auto is_before = [](const ContactPair<D>& a, const ContactPair<D>& b) { return key_of(a) < key_of(b); };
  in(saved.trigger_overlaps, saved.contacts);
  for (std::size_t i = 0; i < saved.trigger_overlaps.size(); ++i) {
    saved.trigger_overlaps[i].is_inside = true;
    in.expect(i == 0 || is_before(saved.trigger_overlaps[i - 1].pair, saved.trigger_overlaps[i].pair),
              "a trigger overlap is out of order");
  }
  for (std::size_t i = 0; i < saved.contacts.size(); ++i) {
    const ContactPair<D>& pair = saved.contacts[i];
    in.expect(key_of(pair.self) < key_of(pair.other) && (i == 0 || is_before(saved.contacts[i - 1], pair)),
              "a contact is out of order");
  }
}

template <int D>
void list_contact_sides(SnapshotData<D>& saved) {
  for (const ContactPair<D>& pair : saved.contacts) {
    saved.contact_sides.insert(saved.contact_sides.end(), {pair, turned_round(pair)});
  }
  std::sort(saved.contact_sides.begin(), saved.contact_sides.end(),
            [](const ContactPair<D>& a, const ContactPair<D>& b) { return key_of(a) < key_of(b); });
}

}  // namespace
}  // namespace detail

template <int D>
Result<Snapshot<D>> Snapshot<D>::from_bytes(std::span<const std::byte> bytes, const Snapshot& base,
                                            std::span<const Shape<D>> shapes) {
  const detail::StandardFloatMode mode;
  const auto body = detail::unframe(bytes, detail::Content::snapshot, D);
  if (!body) return body.error();
  Snapshot snapshot;
  snapshot.data_ = std::make_unique<detail::SnapshotData<D>>();
  detail::SnapshotData<D>& saved = *snapshot.data_;
  detail::Decoder in(*body);
  in(saved.version, static_cast<detail::Features&>(saved));
  std::optional<detail::FormerLevel<D>> former;
  if (in.format() == 1) former.emplace(base.data(), shapes);
  saved.records = former ? detail::read_colliders(in, former->base(), former->shapes())
                         : detail::read_colliders(in, base.data().records, shapes);
  in.repeat([&] { detail::read_character(in, saved); });
  in(saved.first_free_character);
  detail::check_free_chain(in, saved.cold_data, saved.first_free_character, saved.character_count);
  detail::read_moves(in, saved);
  in(saved.changes);
  detail::read_meetings(in, saved);
  in(saved.events_digest);
  in.expect_end();
  if (!in.ok()) return in.error();
  if (former) former->migrate(saved);
  detail::list_contact_sides(saved);
  return snapshot;
}

template <int D>
Result<CharacterState<D>> CharacterState<D>::from_bytes(std::span<const std::byte> bytes) {
  const detail::StandardFloatMode mode;
  const auto body = detail::unframe(bytes, detail::Content::state, D);
  if (!body) return body.error();
  detail::Decoder in(*body);
  const auto state = in.next<CharacterState<D>>();
  in.refuse(detail::fault_of(state));
  in.refuse(detail::fault_of_ground(state));
  in.expect_end();
  if (!in.ok()) return in.error();
  return state;
}

template Result<Snapshot2> Snapshot<2>::from_bytes(std::span<const std::byte>, const Snapshot2&,
                                                   std::span<const Shape2>);
template Result<Snapshot3> Snapshot<3>::from_bytes(std::span<const std::byte>, const Snapshot3&,
                                                   std::span<const Shape3>);
template Result<CharacterState2> CharacterState<2>::from_bytes(std::span<const std::byte>);
template Result<CharacterState3> CharacterState<3>::from_bytes(std::span<const std::byte>);

}  // namespace sidle
