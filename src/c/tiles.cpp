// Tile grids, which exist in 2D alone.
#include <vector>

#include "c/call.hpp"

namespace sidle::c {
namespace {

sidle_tile_shape default_tile_shape() {
  sidle_tile_shape shape = {};
  shape.shape.kind = SIDLE_SHAPE_BOX;
  shape.rotation = to_c<sidle_rotation2>(Rotation2{});
  return shape;
}

/// Reads an array whose elements are as far apart as the first one's size says.
template <class Cpp, class C>
std::vector<Cpp> read_each(Call& call, const C* array, std::uint32_t count, Cpp (*read)(Call&, const C*)) {
  std::vector<Cpp> list;
  if (count == 0 || !call.accepts(array)) return list;
  const std::uint32_t size = Call::size_of(array);
  for (std::size_t i = 0; i < count; ++i) {
    const std::byte* element = reinterpret_cast<const std::byte*>(array) + i * size;
    if (!call.require(Call::size_of(element) == size, "the elements of an array differ in size")) break;
    list.push_back(read(call, reinterpret_cast<const C*>(element)));
  }
  return list;
}

TileShape read_tile_shape(Call& call, const sidle_tile_shape* given) {
  const sidle_tile_shape whole = call.complete(given, default_tile_shape());
  TileShape shape = {.position = to_vec(whole.position),
                     .rotation = to_cpp<Rotation2>(whole.rotation),
                     .one_way = to_cpp<std::optional<Vec2>>(whole.one_way)};
  call.convert<Shape2>(whole.shape).visit([&]<class Kind>(const Kind& kind) {
    if constexpr (std::is_same_v<Kind, TileGrid>) {
      call.require(false, "the shape of a tile is a grid");
    } else {
      shape.shape = kind;
    }
  });
  return shape;
}

TileKind read_tile_kind(Call& call, const sidle_tile_kind* given) {
  const sidle_tile_kind whole = call.complete(given, to_c<sidle_tile_kind>(TileKind{}));
  auto kind = to_cpp<TileKind>(whole);
  kind.shapes = read_each(call, whole.shapes, whole.shape_count, read_tile_shape);
  return kind;
}

sidle_geometry2* create_tile_grid(const sidle_tile_grid_def* given) {
  Call call("tile_grid_create");
  const sidle_tile_grid_def whole = call.complete(given, to_c<sidle_tile_grid_def>(TileGridDef{}));
  auto def = to_cpp<TileGridDef>(whole);
  def.kinds = read_each(call, whole.kinds, whole.kind_count, read_tile_kind);
  if (whole.cells != nullptr && def.width > 0 && def.height > 0) {
    def.cells = call.items(whole.cells, static_cast<std::uint64_t>(std::int64_t{def.width} * def.height));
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

sidle_bool sidle_tile_shape_init(sidle_tile_shape* shape, uint32_t size) {
  return init(shape, size, default_tile_shape());
}

sidle_bool sidle_tile_kind_init(sidle_tile_kind* kind, uint32_t size) {
  return init(kind, size, to_c<sidle_tile_kind>(TileKind{}));
}

sidle_bool sidle_tile_grid_def_init(sidle_tile_grid_def* def, uint32_t size) {
  return init(def, size, to_c<sidle_tile_grid_def>(TileGridDef{}));
}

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
