// Shapes, and the geometry of outlines, meshes and height fields.
#include <cstring>
#include <vector>

#include "c/call.hpp"

namespace sidle::c {
namespace {

template <class C, class Geometry>
C shape_of(const Geometry* geometry) {
  C shape = {};
  shape.kind = SIDLE_SHAPE_GEOMETRY;
  shape.geometry = geometry;
  return shape;
}

template <class Outline>
sidle_geometry2* create_outline(const char* name, const sidle_vec2* given, std::uint32_t count) {
  Call call(name);
  call.require(count <= max_outline_points, "there are too many points");
  std::vector<Vec2> points;
  for (const sidle_vec2 point : call.items(given, count)) points.push_back(to_vec(point));
  return call ? new_geometry<sidle_geometry2>(call, Outline::create(points)) : nullptr;
}

/// No items where the array is null.
template <class T>
std::span<const T> optional_items(Call& call, const T* first, std::uint64_t count) {
  return call.items(first, first != nullptr ? count : 0);
}

sidle_mesh_def default_mesh_def() {
  sidle_mesh_def def = {};
  def.vertex_stride = sizeof(sidle_vec3);
  return def;
}

sidle_geometry3* create_mesh(const sidle_mesh_def* given) {
  static_assert(detail::has_fields<MeshDef, 3> && detail::has_fields<sidle_mesh_def, 6>, "convert the new field here");
  Call call("mesh_create");
  if (!call.accepts(given)) return nullptr;
  const sidle_mesh_def& def = *given;
  call.require(def.vertex_stride >= sizeof(sidle_vec3), "vertex_stride is less than 12");
  call.require(def.vertices != nullptr || def.vertex_count == 0, "vertices is null");
  call.require(def.vertex_count <= 3 * max_mesh_triangles, "there are too many vertices");
  const auto indices = call.items(def.indices, def.index_count);
  const auto materials =
      optional_items(call, def.materials, (indices.empty() ? def.vertex_count : def.index_count) / 3);
  if (!call) return nullptr;
  std::vector<Vec3> vertices(def.vertex_count);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    sidle_vec3 vertex;
    std::memcpy(&vertex, static_cast<const std::byte*>(def.vertices) + i * def.vertex_stride, sizeof vertex);
    vertices[i] = to_vec(vertex);
  }
  return new_geometry<sidle_geometry3>(call, Mesh::create({vertices, indices, materials}));
}

sidle_geometry3* create_height_field(const sidle_height_field_def* given) {
  Call call("height_field_create");
  auto def = call.read<HeightFieldDef>(given);
  if (!call) return nullptr;
  // Sides that are out of range are for `create` to refuse, in its own words.
  const auto columns = static_cast<std::uint64_t>(std::clamp(def.columns, 1, max_height_field_side));
  const auto rows = static_cast<std::uint64_t>(std::clamp(def.rows, 1, max_height_field_side));
  const std::uint64_t cells = (columns - 1) * (rows - 1);
  def.heights = call.items(given->heights, columns * rows);
  def.holes = optional_items(call, given->holes, cells);
  def.materials = optional_items(call, given->materials, cells);
  return call ? new_geometry<sidle_geometry3>(call, HeightField::create(def)) : nullptr;
}

bool is_shared(const sidle_geometry3* geometry) {
  if (!Call("geometry3_is_shared").require(geometry != nullptr, "the geometry is null")) return false;
  const auto* mesh = geometry->shape.get_if<Mesh>();
  return mesh != nullptr ? mesh->is_shared() : geometry->shape.get_if<HeightField>()->is_shared();
}

}  // namespace

extern "C" {

sidle_bool sidle_mesh_def_init(sidle_mesh_def* def) { return init(def, default_mesh_def()); }

sidle_geometry3* sidle_mesh_create(const sidle_mesh_def* def) { return create_mesh(def); }

sidle_bool sidle_height_field_def_init(sidle_height_field_def* def) { return init<HeightFieldDef>(def); }

sidle_geometry3* sidle_height_field_create(const sidle_height_field_def* def) { return create_height_field(def); }

sidle_shape2 sidle_circle2(float radius) { return to_c<sidle_shape2>(Shape2(Ball<2>{radius})); }

sidle_shape2 sidle_capsule2(float radius, float height) { return to_c<sidle_shape2>(Shape2(Capsule2{radius, height})); }

sidle_shape2 sidle_box2(sidle_vec2 size) { return to_c<sidle_shape2>(Shape2(Box2{to_vec(size)})); }

sidle_shape2 sidle_geometry2_shape(const sidle_geometry2* geometry) { return shape_of<sidle_shape2>(geometry); }

void sidle_geometry2_destroy(sidle_geometry2* geometry) {
  if (geometry != nullptr && Call("geometry2_destroy").require(!geometry->is_lent, "it belongs to a map"))
    delete geometry;
}

sidle_geometry2* sidle_polygon2_create(const sidle_vec2* points, uint32_t count) {
  return create_outline<Polygon2>("polygon2_create", points, count);
}

sidle_geometry2* sidle_polyline2_create(const sidle_vec2* points, uint32_t count) {
  return create_outline<Polyline2>("polyline2_create", points, count);
}

sidle_shape3 sidle_sphere3(float radius) { return to_c<sidle_shape3>(Shape3(Ball<3>{radius})); }

sidle_shape3 sidle_capsule3(float radius, float height) { return to_c<sidle_shape3>(Shape3(Capsule3{radius, height})); }

sidle_shape3 sidle_box3(sidle_vec3 size) { return to_c<sidle_shape3>(Shape3(Box3{to_vec(size)})); }

sidle_shape3 sidle_geometry3_shape(const sidle_geometry3* geometry) { return shape_of<sidle_shape3>(geometry); }

sidle_bool sidle_geometry3_is_shared(const sidle_geometry3* geometry) { return is_shared(geometry); }

void sidle_geometry3_destroy(sidle_geometry3* geometry) { delete geometry; }

}  // extern "C"

}  // namespace sidle::c
