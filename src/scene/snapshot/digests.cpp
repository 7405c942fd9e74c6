#include "scene/snapshot/digests.hpp"

#include <utility>

#include "scene/snapshot/encoder.hpp"
#include "space/mesh_tree.hpp"
#include "space/tile_kinds.hpp"

namespace sidle::detail {
namespace {

std::uint64_t fingerprint_in(const MeshTree* tree) { return tree != nullptr ? tree->fingerprint : 0; }

// Stored bytes name shapes and bases by these digests, so each list here is frozen once it is released. A new field
// is added only where it differs from its default, which leaves the digests of all that does not use it as they are.
using StoredDigest = Encoder<Digest, 1>;

void add_kind(StoredDigest& digest, const TileKind& kind) {
  const auto& [id, shapes, one_way, layer, surface_velocity, trigger, floor] = kind;
  digest(id, one_way, std::uint32_t{layer}, surface_velocity, trigger, shapes.size());
  if (floor != 0) digest(floor);
  for (const TileShape& part : shapes) {
    const auto& [shape, position, rotation, own_one_way] = part;
    digest(shape_of(part), position, rotation, own_one_way);
  }
}

void add_all_but_cells(StoredDigest& digest, const GridData& grid) {
  digest(grid.width, grid.height, grid.tile_size, grid.solid_outside, grid.kinds->by_index.size());
  for (const TileKind& kind : grid.kinds->by_index) add_kind(digest, kind);
}

/// It took every cell, four to a word.
std::uint64_t former_fingerprint_of(const GridData& grid) {
  constexpr std::size_t cells_a_word = 4;
  StoredDigest digest;
  add_all_but_cells(digest, grid);
  std::size_t first = 0;  // of the cells in `word`
  std::uint64_t word = 0;
  grid.cells.for_each_tile([&](Cell cell, PackedTile tile) {
    const std::size_t index = grid.index_of(cell);
    for (; first + cells_a_word <= index; first += cells_a_word) digest(std::exchange(word, 0));
    word |= std::uint64_t{tile} << 16 * (min(first + cells_a_word, grid.cell_count()) - 1 - index);
  });
  for (; first < grid.cell_count(); first += cells_a_word) digest(std::exchange(word, 0));
  return digest.value();
}

/// All but the shape.
template <int D>
void add_def(StoredDigest& digest, const ColliderDef<D>& def) {
  const auto& [shape, position, rotation, scale, layer, mask, trigger, tag, one_way, surface_velocity, reports_contacts,
               floor, light] = def;
  digest(position, rotation, scale, layer, mask, trigger, tag, one_way, surface_velocity, reports_contacts);
  if (floor != 0 || light) digest(floor, light);
}

}  // namespace

std::uint64_t fingerprint_of(const Mesh& mesh) { return fingerprint_in(Access::tree(mesh)); }
std::uint64_t fingerprint_of(const HeightField& field) { return fingerprint_in(Access::tree(field)); }

std::uint64_t fingerprint_of(const TileGrid& tiles) {
  const GridData* grid = Access::grid(tiles);
  if (grid == nullptr) return 0;
  StoredDigest digest;
  add_all_but_cells(digest, *grid);
  digest(grid->last_passable_id);
  for (const TileKind& kind : grid->kinds->by_index) digest(kind.layer.is_set());
  grid->cells.for_each_tile(
      [&](Cell cell, PackedTile tile) { digest(std::uint64_t{grid->index_of(cell)} << 16 | tile); });
  return digest.value();
}

template <int D>
std::uint64_t shape_digest_of(const Shape<D>& shape) {
  StoredDigest digest;
  digest(shape);
  return digest.value();
}

template <int D>
std::uint64_t former_digest_of(const Shape<D>& shape) {
  StoredDigest digest;
  if constexpr (D == 2) {
    const GridData* grid = grid_of<2>({.shape = shape});
    if (grid == nullptr) return shape_digest_of(shape);
    digest(ShapeCode::named, former_fingerprint_of(*grid));
  } else {
    const MeshTree* tree = Access::tree(shape);
    if (tree == nullptr || tree->former_fingerprint == 0) return shape_digest_of(shape);
    digest(ShapeCode::named, tree->former_fingerprint);
  }
  return digest.value();
}

template <int D>
std::uint64_t record_digest_of(const ColliderRecord<D>& record) {
  StoredDigest digest;
  if (record.is_alive) {
    digest(record.id, record.shape_digest);
    add_def(digest, record.def);
    digest(record.edits.digest());
  } else {
    digest(record.id, record.next_free);
  }
  return digest.value();
}

template <int D>
std::uint64_t events_digest_of(const SceneData<D>& scene) {
  if (scene.trigger_events.empty() && scene.contact_events.empty()) return 0;
  return digest_of(scene.trigger_events, scene.contact_events);
}

template <int D>
std::uint64_t removed_digest_of(const ColdData<D>& cold) {
  return digest_of(cold.id, cold.next_free);
}

template std::uint64_t removed_digest_of(const ColdData<2>&);
template std::uint64_t removed_digest_of(const ColdData<3>&);
template std::uint64_t shape_digest_of(const Shape2&);
template std::uint64_t shape_digest_of(const Shape3&);
template std::uint64_t former_digest_of(const Shape2&);
template std::uint64_t former_digest_of(const Shape3&);
template std::uint64_t record_digest_of(const ColliderRecord<2>&);
template std::uint64_t record_digest_of(const ColliderRecord<3>&);
template std::uint64_t events_digest_of(const SceneData<2>&);
template std::uint64_t events_digest_of(const SceneData<3>&);

}  // namespace sidle::detail
