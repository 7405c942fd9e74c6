#include "world/world_data.hpp"

#include <array>
#include <cstdio>

#include <sidle/motor.hpp>

#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "space/mesh_tree.hpp"
#include "world/placement.hpp"

namespace sidle::detail {
namespace {

std::uint32_t unless_all(std::uint32_t layers) { return layers == all_layers ? 0 : layers; }

std::uint32_t named_layers_of(const ColliderDef2& def) {
  std::uint32_t layers = unless_all(def.layer);
  const auto* tiles = def.shape.get_if<TileGrid>();
  if (const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr) {
    for (const KindSummary& kind : grid->summaries) layers |= unless_all(kind.layer | kind.trigger_layer);
  }
  return layers;
}

std::uint32_t named_layers_of(const ColliderDef3& def) { return unless_all(def.layer); }

}  // namespace

bool holds_floors(const ColliderDef2& def) {
  const auto* tiles = def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  return def.floor != 0 || (grid != nullptr && grid->has_floors);
}

template <int D>
static bool is_ladder_cap(const ColliderDef<D>& def) {
  return def.one_way && def.layer == ladder_layer;
}

template <int D>
void WorldData<D>::place(std::uint32_t index, const ColliderDef<D>& def) {
  Collider<D>& collider = colliders[index];
  if (holds_floors(collider.def)) --floor_count;
  if (collider.def.light) --light_count;
  if (is_ladder_cap(collider.def)) --cap_count;
  collider.def = def;
  if (holds_floors(def)) ++floor_count;
  collider.named_layers = named_layers_of(def);
  named_layers |= collider.named_layers;
  if (def.light) ++light_count;
  if (is_ladder_cap(def)) ++cap_count;
  if constexpr (D == 2) grids_placed += def.shape.template get_if<TileGrid>() != nullptr ? 1U : 0U;
  if constexpr (D == 3) {
    // Found now, so that no query or tick has to.
    const Mesh* mesh = def.trigger ? def.shape.template get_if<Mesh>() : nullptr;
    if (mesh != nullptr && Access::tree(*mesh) != nullptr) closure_of(simd, *Access::tree(*mesh));
  }
  if (collider.is_alive()) return move_to(index, {def.position, def.rotation});
  collider.bounds = world_bounds(collider.def);
  collider.leaf = tree.insert(collider.bounds, index);
  ++size;
}

template <int D>
void WorldData<D>::move_to(std::uint32_t index, Pose<D> pose) {
  Collider<D>& collider = colliders[index];
  const Vec<D> corner = collider.bounds.min;
  collider.def.position = pose.position;
  collider.def.rotation = pose.rotation;
  collider.bounds = world_bounds(collider.def);
  tree.move(collider.leaf, collider.bounds, collider.bounds.min - corner);
}

template <int D>
void WorldData<D>::vacate(std::uint32_t index) {
  Collider<D>& collider = colliders[index];
  if (!collider.is_alive()) return;
  tree.remove(collider.leaf);
  if (holds_floors(collider.def)) --floor_count;
  if (collider.def.light) --light_count;
  if (is_ladder_cap(collider.def)) --cap_count;
  collider = {.id = collider.id};
  --size;
}

template <int D>
void WorldData<D>::report(std::string_view message) const {
  if (on_error) {
    on_error(message);
  } else {
    static_cast<void>(std::fprintf(stderr, "sidle: %.*s\n", static_cast<int>(message.size()), message.data()));
  }
}

template <int D>
void WorldData<D>::report(std::string_view call, std::string_view fault) const {
  std::array<char, 256> line = {};
  std::size_t length = 0;
  for (const std::string_view part : {call, std::string_view(": "), fault}) {
    length += part.copy(line.data() + length, line.size() - length);
  }
  report({line.data(), length});
}

template struct WorldData<2>;
template struct WorldData<3>;

}  // namespace sidle::detail
