// Plays the runs of tests/bits/twin_runs.cpp through the C API, and compares with the hashes that C++ recorded.
#include <inttypes.h>

#include "check.h"

enum { ticks = 240 };
static const float dt = 1.f / 64;

static uint64_t fold(uint64_t digest, uint64_t word) {
  digest = (digest ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return digest ^ (digest >> 29);
}

static uint64_t recorded(const char* path, const char* run) {
  FILE* file = fopen(path, "r");
  uint64_t hash = 0;
  char name[64] = "";
  while (file && strcmp(name, run) != 0 && fscanf(file, "%" SCNx64 " %63s", &hash, name) == 2) continue;
  CHECK(strcmp(name, run) == 0);
  if (file) fclose(file);
  return hash;
}

static sidle_collider_id build_2d(sidle_scene2* scene) {
  const sidle_vec2 ramp[] = {{0, 1}, {1, 0.5f}, {1, 1}};
  const uint32_t cells[] = {0, 0, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  sidle_geometry2* polygon = sidle_polygon2_create(ramp, 3);
  sidle_tile_shape shape;
  sidle_tile_shape_init(&shape);
  shape.shape = sidle_geometry2_shape(polygon);
  sidle_tile_kind kind;
  sidle_tile_kind_init(&kind);
  kind.id = 2;
  kind.shapes = &shape;
  kind.shape_count = 1;
  sidle_tile_grid_def tiles;
  sidle_tile_grid_def_init(&tiles);
  tiles.width = 8;
  tiles.height = 2;
  tiles.cells = cells;
  tiles.kinds = &kind;
  tiles.kind_count = 1;
  sidle_geometry2* grid = sidle_tile_grid_create(&tiles);
  sidle_collider_def2 def = collider2(sidle_geometry2_shape(grid), vec2(0, 0));
  sidle_scene2_add(scene, &def);
  sidle_geometry2_destroy(polygon);
  sidle_geometry2_destroy(grid);

  def = collider2(sidle_circle2(1), vec2(2, 0));
  def.trigger = 1;
  def.tag = 5;
  sidle_scene2_add(scene, &def);
  def = collider2(sidle_box2(vec2(2, 0.25f)), vec2(6, 1));
  def.one_way = vec2(0, -1);
  return sidle_scene2_add(scene, &def);
}

static uint64_t play_2d(void) {
  sidle_scene2* scene = sidle_scene2_create(NULL);
  const sidle_collider_id lift = build_2d(scene);
  sidle_character_settings2 body;
  sidle_character_settings2_init(&body);
  body.shape = sidle_box2(vec2(0.5f, 1));
  body.gravity = 20;
  body.reports_contacts = 1;
  const sidle_vec2 spawn = {0.5f, 0};
  const sidle_character_id hero = sidle_scene2_add_character(scene, &body, spawn, 7);
  sidle_motor_settings legs;
  sidle_motor_settings_init(&legs);
  sidle_motor motor;
  sidle_motor_init(&motor);

  uint64_t digest = 1;
  for (int tick = 0; tick < ticks; ++tick) {
    const sidle_controls2 controls = {{tick < 160 ? 1.f : -0.5f, 0}, tick % 90 > 70, 0, 0, 0};
    sidle_character_state2 state;
    sidle_input2 input;
    sidle_collider_def2 def;
    sidle_scene2_state(scene, hero, &state);
    sidle_drive2(&legs, &motor, &body, &state, &controls, dt, &input);
    sidle_scene2_set_input(scene, hero, &input);
    sidle_world2_get(sidle_scene2_world(scene), lift, &def);
    def.position.y -= 1.f / 256;
    sidle_scene2_move_to(scene, lift, sidle_pose2_at(def.position));
    if (tick == 100) sidle_scene2_shift_origin(scene, spawn);
    sidle_scene2_tick(scene, dt, NULL);
    digest = fold(digest, sidle_scene2_hash(scene));
  }
  sidle_scene2_destroy(scene);
  return digest;
}

static void add_geometry(sidle_scene3* scene, sidle_geometry3* geometry) {
  const sidle_collider_def3 def = collider3(sidle_geometry3_shape(geometry), vec3(0, 0, 0));
  sidle_scene3_add(scene, &def);
  sidle_geometry3_destroy(geometry);
}

static sidle_collider_id build_3d(sidle_scene3* scene) {
  const float heights[] = {0, 0.5f, 0, 0.25f, 0, 1};
  sidle_height_field_def field;
  sidle_height_field_def_init(&field);
  field.columns = 3;
  field.rows = 2;
  field.spacing_x = 5;
  field.spacing_z = 10;
  field.heights = heights;
  add_geometry(scene, sidle_height_field_create(&field));

  const sidle_vec3 wall[] = {{9, -5, -9}, {9, -5, 19}, {8, 15, 5}};
  sidle_mesh_def mesh;
  sidle_mesh_def_init(&mesh);
  mesh.vertices = wall;
  mesh.vertex_count = 3;
  add_geometry(scene, sidle_mesh_create(&mesh));

  sidle_collider_def3 def = collider3(sidle_sphere3(1), vec3(3, 1, 5));
  def.trigger = 1;
  def.tag = 5;
  sidle_scene3_add(scene, &def);
  def = collider3(sidle_box3(vec3(3, 0.25f, 3)), vec3(7, 0, 5));
  def.rotation = sidle_rotation3_about(vec3(0, 1, 0), 0.5f);
  return sidle_scene3_add(scene, &def);
}

static uint64_t play_3d(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_collider_id lift = build_3d(scene);
  sidle_character_settings3 body;
  sidle_character_settings3_init(&body);
  body.shape = sidle_capsule3(0.375f, 1.75f);
  body.step_height = 0.5f;
  body.reports_contacts = 1;
  const sidle_vec3 spawn = {1, 1.5f, 5};
  const sidle_character_id hero = sidle_scene3_add_character(scene, &body, spawn, 7);
  sidle_motor_settings legs;
  sidle_motor_settings_init(&legs);
  sidle_motor motor;
  sidle_motor_init(&motor);

  uint64_t digest = 1;
  for (int tick = 0; tick < ticks; ++tick) {
    const sidle_controls3 controls = {{tick < 160 ? 1.f : -0.5f, 0, 0}, tick % 90 > 70, 0, 0, 0};
    sidle_character_state3 state;
    sidle_input3 input;
    sidle_collider_def3 def;
    sidle_scene3_state(scene, hero, &state);
    sidle_drive3(&legs, &motor, &body, &state, &controls, dt, &input);
    sidle_scene3_set_input(scene, hero, &input);
    sidle_world3_get(sidle_scene3_world(scene), lift, &def);
    def.position.y += 1.f / 256;
    sidle_scene3_move_to(scene, lift, sidle_pose3_at(def.position));
    if (tick == 100) sidle_scene3_shift_origin(scene, spawn);
    sidle_scene3_tick(scene, dt, NULL);
    digest = fold(digest, sidle_scene3_hash(scene));
  }
  sidle_scene3_destroy(scene);
  return digest;
}

int main(void) {
  CHECK(play_2d() == recorded("../bits/hashes.txt", "twin_2d"));
  CHECK(play_3d() == recorded("../bits/hashes.txt", "twin_3d"));
  CHECK(*sidle_last_error() == '\0');
  return failures != 0;
}
