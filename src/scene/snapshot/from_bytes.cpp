// Reading snapshots and states from bytes. What is accepted is as safe to tick as a scene that was built by calls.
#include <sidle/snapshot.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "scene/events/party_order.hpp"
#include "scene/snapshot/decoder.hpp"
#include "scene/snapshot/digests.hpp"
#include "scene/snapshot/snapshot_data.hpp"

namespace sidle {
namespace detail {
namespace {

Shape2 as_first_given(const Shape2& shape) {
  const auto* grid = shape.get_if<TileGrid>();
  return grid != nullptr ? origin_of(*grid) : shape;
}
Shape3 as_first_given(const Shape3& shape) { return shape; }

/// What a copy of its grid takes, counted in cells so that all platforms agree.
template <int D>
std::uint64_t cell_count_of(const ColliderDef<D>& def) {
  const GridData* grid = grid_of(def);
  if (grid == nullptr) return 0;
  constexpr std::uint64_t cells_a_part = 128;
  return grid->cells.size() + cells_a_part * (grid->pieces.size() + grid->summaries.size());
}

/// The shapes that bytes may name. They are listed when the first is asked for, as most bytes name none.
template <int D>
class Catalogue {
 public:
  Catalogue(const ColliderRecords<D>& base, std::span<const Shape<D>> shapes) : base_(base), shapes_(shapes) {}

  /// `index` is the collider's. Null if there is no such shape.
  const Shape<D>* find(std::uint64_t digest, std::uint32_t index) {
    const ColliderRecord<D>* same = base_.items().find(index);
    if (same != nullptr && same->is_alive && same->shape_digest == digest) return &same->def.shape;
    list();
    const auto found = by_digest_.find(digest);
    return found != by_digest_.end() ? &found->second : nullptr;
  }

  /// Each collider takes its own copy of a grid, so a few bytes could otherwise ask for any amount of memory.
  bool has_room_for(std::uint64_t cells) {
    if (cells <= max_grid_cells) return true;
    list();
    return cells <= max_grid_cells + listed_cells_;
  }

 private:
  void list() {
    if (std::exchange(is_listed_, true)) return;
    base_.items().for_each([&](std::uint32_t /*index*/, const ColliderRecord<D>& record) {
      if (is_named(record.def.shape)) add(record.shape_digest, record.def.shape);
    });
    for (const Shape<D>& shape : shapes_) {
      if (is_named(shape)) add(shape_digest_of(as_first_given(shape)), as_first_given(shape));
    }
  }

  void add(std::uint64_t digest, const Shape<D>& shape) {
    by_digest_.emplace(digest, shape);
    listed_cells_ += cell_count_of<D>({.shape = shape});
  }

  const ColliderRecords<D>& base_;
  std::span<const Shape<D>> shapes_;
  bool is_listed_ = false;
  std::map<std::uint64_t, Shape<D>> by_digest_;
  std::uint64_t listed_cells_ = 0;
};

GridEdits read_edits(Decoder& in, const GridData& origin) {
  GridEdits edits;
  edits.narrow_block_layers(in.next<std::uint32_t>());
  auto ids = in.next<std::vector<std::uint32_t>>();
  const std::size_t kinds = origin.summaries.size() + ids.size();
  in.expect(kinds <= max_tile_kinds + 1, "a grid has too many tile ids");
  if (!in.ok()) return edits;
  for (const std::uint32_t id : ids) {
    in.expect(!origin.indices.contains(id), "a grid has a tile id twice");
    edits.add_id(id);
  }
  std::sort(ids.begin(), ids.end());
  in.expect(std::adjacent_find(ids.begin(), ids.end()) == ids.end(), "a grid has a tile id twice");

  std::uint64_t index = 0;
  in.repeat([&] {
    index += in.next<std::uint32_t>();
    const auto tile = in.next<PackedTile>();
    const std::size_t kind = tile >> flip_bits;
    in.expect(index < origin.cells.size(), "an edited cell is outside its grid");
    in.expect(kind < kinds && (kind != 0 || tile == 0), "an edited cell holds an unknown tile");
    if (in.ok()) edits.put(origin, static_cast<std::size_t>(index++), tile);
  });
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
  if (const GridData* origin = grid_of(record.def)) record.edits = read_edits(in, *origin);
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
  Catalogue<D> catalogue(base, shapes);
  std::uint32_t least_index = 0;
  std::uint64_t cells = 0;
  in.repeat([&] {
    const ColliderRecord<D> record = read_collider(in, catalogue);
    in.expect(record.id.index >= least_index && record.id.index <= records.count(), "a collider is out of order");
    least_index = record.id.index + 1;
    cells += cell_count_of(record.def);
    in.expect(catalogue.has_room_for(cells), "the copies of grids are too large");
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
    saved.character_layers |= character.settings.layer;
    saved.character_masks |= character.settings.mask;
  }
  saved.cold_data.edit(character.id.index) = static_cast<const ColdData<D>&>(character);
  saved.hot.push_back(character);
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
    saved.contact_sides.insert(saved.contact_sides.end(), {pair, turned_round(pair)});
  }
  std::sort(saved.contact_sides.begin(), saved.contact_sides.end(), is_before);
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
  saved.records = detail::read_colliders(in, base.data().records, shapes);
  in.repeat([&] { detail::read_character(in, saved); });
  in(saved.first_free_character);
  detail::check_free_chain(in, saved.cold_data, saved.first_free_character, saved.character_count);
  detail::read_moves(in, saved);
  in(saved.changes);
  detail::read_meetings(in, saved);
  in(saved.events_digest);
  in.expect_end();
  if (!in.ok()) return in.error();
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
