// Tile grids, which exist in 2D alone.
#include "c/call.hpp"

namespace sidle::c {
namespace {

sidle_tile_shape default_tile_shape() {
  auto shape = to_c<sidle_tile_shape>(TileShape{});
  shape.shape.kind = SIDLE_SHAPE_BOX;
  return shape;
}

sidle_tile_kind default_tile_kind() {
  auto kind = to_c<sidle_tile_kind>(TileKind{});
  kind.layer = TileLayer();
  return kind;
}

TileShape read_tile_shape(Call& call, const sidle_tile_shape& given) {
  auto shape = to_cpp<TileShape>(given);
  call.convert<Shape2>(given.shape).visit([&]<class Kind>(const Kind& kind) {
    if constexpr (std::is_same_v<Kind, TileGrid>) {
      call.require(false, "the shape of a tile is a grid");
    } else {
      shape.shape = kind;
    }
  });
  return shape;
}

TileKind read_tile_kind(Call& call, const sidle_tile_kind& given) {
  auto kind = to_cpp<TileKind>(given);
  if (given.layer != TileLayer()) kind.layer = given.layer;
  for (const auto& shape : call.items(given.shapes, given.shape_count))
    kind.shapes.push_back(read_tile_shape(call, shape));
  return kind;
}

sidle_geometry2* create_tile_grid(const sidle_tile_grid_def* given) {
  Call call("tile_grid_create");
  auto def = call.read<TileGridDef>(given);
  if (!call) return nullptr;
  for (const auto& kind : call.items(given->kinds, given->kind_count)) def.kinds.push_back(read_tile_kind(call, kind));
  if (given->cells != nullptr && def.width > 0 && def.height > 0) {
    def.cells = call.items(given->cells, static_cast<std::uint64_t>(std::int64_t{def.width} * def.height));
  }
  return call ? new_geometry<sidle_geometry2>(call, TileGrid::create(def)) : nullptr;
}

template <class Handle>
bool set_tile(Handle* handle, sidle_collider_id grid, sidle_cell cell, sidle_tile tile) {
  return Call("set_tile", handle) &&
         handle->edit().set_tile(to_cpp<ColliderId>(grid), to_cpp<Cell>(cell), to_cpp<Tile>(tile));
}

sidle_tile tile_in(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell) {
  if (!Call("tile", world)) return {};
  return to_c<sidle_tile>(world->get().tile(to_cpp<ColliderId>(grid), to_cpp<Cell>(cell)));
}

sidle_cell cell_at(const sidle_world2* world, sidle_collider_id grid, sidle_vec2 point) {
  if (!Call("cell_at", world)) return {};
  return to_c<sidle_cell>(world->get().cell_at(to_cpp<ColliderId>(grid), to_vec(point)));
}

sidle_vec2 centre_of(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell) {
  if (!Call("centre_of", world)) return {};
  return to_c<sidle_vec2>(world->get().centre_of(to_cpp<ColliderId>(grid), to_cpp<Cell>(cell)));
}

}  // namespace

extern "C" {

sidle_bool sidle_tile_shape_init(sidle_tile_shape* shape) { return init(shape, default_tile_shape()); }

sidle_bool sidle_tile_kind_init(sidle_tile_kind* kind) { return init(kind, default_tile_kind()); }

sidle_bool sidle_tile_grid_def_init(sidle_tile_grid_def* def) { return init<TileGridDef>(def); }

sidle_geometry2* sidle_tile_grid_create(const sidle_tile_grid_def* def) { return create_tile_grid(def); }

sidle_bool sidle_world2_set_tile(sidle_world2* world, sidle_collider_id grid, sidle_cell cell, sidle_tile tile) {
  return set_tile(world, grid, cell, tile);
}

sidle_tile sidle_world2_tile(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell) {
  return tile_in(world, grid, cell);
}

sidle_cell sidle_world2_cell_at(const sidle_world2* world, sidle_collider_id grid, sidle_vec2 point) {
  return cell_at(world, grid, point);
}

sidle_vec2 sidle_world2_centre_of(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell) {
  return centre_of(world, grid, cell);
}

sidle_bool sidle_scene2_set_tile(sidle_scene2* scene, sidle_collider_id grid, sidle_cell cell, sidle_tile tile) {
  return set_tile(scene, grid, cell, tile);
}

}  // extern "C"

}  // namespace sidle::c
