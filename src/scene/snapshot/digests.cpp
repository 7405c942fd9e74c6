#include "scene/snapshot/digests.hpp"

#include "scene/snapshot/encoder.hpp"
#include "space/mesh_tree.hpp"
#include "space/tile_kinds.hpp"

namespace sidle::detail {
namespace {

std::uint64_t fingerprint_in(const MeshTree* tree) { return tree != nullptr ? tree->fingerprint : 0; }

void add_kind(Encoder<Digest>& digest, const TileKind& kind) {
  digest(kind.id, kind.one_way, kind.layer, kind.surface_velocity, kind.trigger, kind.shapes.size());
  for (const TileShape& part : kind.shapes) {
    digest(shape_of(part), part.position, part.rotation, part.one_way);
  }
}

}  // namespace

std::uint64_t fingerprint_of(const Mesh& mesh) { return fingerprint_in(Access::tree(mesh)); }
std::uint64_t fingerprint_of(const HeightField& field) { return fingerprint_in(Access::tree(field)); }

std::uint64_t fingerprint_of(const TileGrid& tiles) {
  const GridData* grid = Access::grid(tiles);
  if (grid == nullptr) return 0;
  Encoder<Digest> digest;
  digest(grid->width, grid->height, grid->tile_size, grid->solid_outside, grid->kinds.size());
  for (const TileKind& kind : grid->kinds) add_kind(digest, kind);
  constexpr std::size_t cells_a_word = 4;
  for (std::size_t first = 0; first < grid->cells.size(); first += cells_a_word) {
    std::uint64_t word = 0;
    for (std::size_t i = first; i < min(first + cells_a_word, grid->cells.size()); ++i) {
      word = word << 16 | grid->cells[i];
    }
    digest(word);
  }
  return digest.value();
}

template <int D>
std::uint64_t shape_digest_of(const Shape<D>& shape) {
  return digest_of(shape);
}

template <int D>
std::uint64_t record_digest_of(const ColliderRecord<D>& record) {
  if (!record.is_alive) return digest_of(record.id, record.next_free);
  return digest_of(record.id, record.shape_digest, record.def, record.edits.digest());
}

template <int D>
std::uint64_t events_digest_of(const SceneData<D>& scene) {
  if (scene.trigger_events.empty() && scene.contact_events.empty()) return 0;
  return digest_of(scene.trigger_events, scene.contact_events);
}

template std::uint64_t shape_digest_of(const Shape2&);
template std::uint64_t shape_digest_of(const Shape3&);
template std::uint64_t record_digest_of(const ColliderRecord<2>&);
template std::uint64_t record_digest_of(const ColliderRecord<3>&);
template std::uint64_t events_digest_of(const SceneData<2>&);
template std::uint64_t events_digest_of(const SceneData<3>&);

}  // namespace sidle::detail
