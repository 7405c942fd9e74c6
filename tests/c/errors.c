// A call with an invalid argument changes nothing, and says why.
#include <math.h>

#include "check.h"

static void count_error(void* user, const char* message) {
  CHECK(strcmp(message, sidle_last_error()) == 0);
  ++*(int*)user;
}

static void null_handles_are_refused(void) {
  const sidle_character_id nobody = {0, 0};
  sidle_hit3 hits[2];
  sidle_step2 step = {0};
  CHECK_REFUSED(sidle_scene3_tick(NULL, 1, NULL), "tick: the handle is null");
  CHECK_REFUSED(sidle_scene2_hash(NULL), "null");
  CHECK_REFUSED(sidle_scene2_copy(NULL), "null");
  CHECK_REFUSED(sidle_scene2_world(NULL), "null");
  CHECK_REFUSED(sidle_scene2_last_step(NULL, nobody, &step), "null");
  CHECK_REFUSED(sidle_scene2_trigger_events(NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_scene3_read_characters(NULL, NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_scene3_find_wall(NULL, nobody, vec3(1, 0, 0), NULL), "null");
  CHECK_REFUSED(sidle_scene3_save(NULL, NULL), "null");
  CHECK_REFUSED(sidle_world3_add(NULL, NULL).generation, "null");
  CHECK_REFUSED(sidle_world3_raycast(NULL, vec3(0, 0, 0), vec3(1, 0, 0), NULL, NULL), "null");
  CHECK_REFUSED(sidle_world3_raycast_all(NULL, vec3(0, 0, 0), vec3(1, 0, 0), NULL, hits, 2), "null");
  CHECK_REFUSED(sidle_world2_step(NULL, NULL, NULL, NULL, 1, NULL), "null");
  CHECK_REFUSED(sidle_drive2(NULL, NULL, NULL, NULL, NULL, 1, NULL), "null");
  CHECK_REFUSED(sidle_snapshot3_to_bytes(NULL, NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_snapshot3_from_bytes(NULL, 9, NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_input2_init(NULL), "null");
  sidle_scene3_destroy(NULL);
  sidle_world2_destroy(NULL);
}

static void errors_reach_the_callback_once_and_change_nothing(void) {
  int errors = 0;
  sidle_world_options options;
  sidle_world_options_init(&options);
  options.on_error = count_error;
  options.user = &errors;
  sidle_scene3* scene = sidle_scene3_create(&options);
  const sidle_character_settings3 body = walker3();
  const sidle_character_id hero = sidle_scene3_add_character(scene, &body, vec3(0, 0, 0), 0);
  const uint64_t hash = sidle_scene3_hash(scene);

  const sidle_collider_def3 sound = collider3(sidle_sphere3(1), vec3(0, 0, 0));
  CHECK_REFUSED(sidle_scene3_add(scene, NULL).generation, "struct is null");
  CHECK_REFUSED(sidle_scene3_replace(scene, (sidle_collider_id){0, 1}, NULL), "struct is null");
  CHECK_REFUSED(sidle_scene3_state(scene, hero, NULL), "struct is null");
  CHECK_REFUSED(sidle_scene3_raycast_all(scene, vec3(0, 0, 0), vec3(1, 0, 0), NULL, NULL, 1), "array is null");
  sidle_collider_def3 def = collider3(sidle_geometry3_shape(NULL), vec3(0, 0, 0));
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "geometry is null");
  def.shape.kind = 9;
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "kind");
  def = collider3(sidle_sphere3(1), vec3(NAN, 0, 0));
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "position");

  sidle_character_state3 state;
  sidle_character_state3_init(&state);
  state.ground = 256;
  CHECK_REFUSED(sidle_scene3_set_state(scene, hero, &state), "ground");
  CHECK_REFUSED(sidle_scene3_state(scene, (sidle_character_id){5, 1}, &state), "stale");
  CHECK_REFUSED(sidle_scene3_trigger_events(scene, NULL, 1), "array is null");
  CHECK_REFUSED(sidle_scene3_restore(scene, NULL), "snapshot is null");
  // A language without const can do this.
  CHECK_REFUSED(sidle_world3_add((sidle_world3*)sidle_scene3_world(scene), &sound).generation, "belongs to a scene");
  sidle_world3_destroy((sidle_world3*)sidle_scene3_world(scene));

  CHECK(errors == 13 && sidle_scene3_hash(scene) == hash);
  sidle_scene3_destroy(scene);
  options.simd = 257;
  CHECK_REFUSED(sidle_world2_create(&options), "simd");
}

static void bad_data_is_refused_with_its_cause(void) {
  const sidle_vec2 bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 3}};
  CHECK_REFUSED(sidle_polygon2_create(bow_tie, 4), "cross");
  CHECK_REFUSED(sidle_polyline2_create(NULL, 4), "null");
  sidle_mesh_def mesh;
  sidle_mesh_def_init(&mesh);
  mesh.vertex_count = 3;
  CHECK_REFUSED(sidle_mesh_create(&mesh), "vertices is null");
  sidle_height_field_def field;
  sidle_height_field_def_init(&field);
  field.columns = -4;
  field.heights = &bow_tie[0].x;
  CHECK_REFUSED(sidle_height_field_create(&field), "height_field_create: ");
  CHECK_REFUSED(sidle_snapshot2_from_bytes("nonsense", 8, NULL, NULL, 0), "snapshot_from_bytes: ");
}

static void null_definitions_and_their_null_arrays_are_refused(void) {
  CHECK_REFUSED(sidle_mesh_create(NULL), "struct is null");
  CHECK_REFUSED(sidle_height_field_create(NULL), "struct is null");
  CHECK_REFUSED(sidle_tile_grid_create(NULL), "struct is null");
  sidle_tile_grid_def tiles;
  sidle_tile_grid_def_init(&tiles);
  tiles.kind_count = 1;
  CHECK_REFUSED(sidle_tile_grid_create(&tiles), "array is null");
  sidle_tile_kind kind;
  sidle_tile_kind_init(&kind);
  kind.id = 1;
  kind.shape_count = 1;
  tiles.kinds = &kind;
  CHECK_REFUSED(sidle_tile_grid_create(&tiles), "array is null");
}

static void many_controls_name_the_entry_that_is_wrong(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_settings3 body = walker3();
  const sidle_character_id id = sidle_scene3_add_character(scene, &body, vec3(0, 0, 0), 0);
  const sidle_controls3 controls = {.stick = {1, 0, 0}};
  CHECK_REFUSED(sidle_scene3_set_many_controls(scene, &id, &controls, 1), "entry 0: the character has no motor");
  CHECK_REFUSED(sidle_scene3_set_many_inputs(scene, &id, NULL, 1), "an array is null");
  sidle_scene3_destroy(scene);
}

static void a_motor_says_which_number_is_wrong(void) {
  sidle_motor_settings settings;
  sidle_motor motor;
  sidle_character_state3 state;
  sidle_controls3 controls;
  CHECK(sidle_motor_settings_init(&settings) && sidle_motor_init(&motor));
  CHECK(sidle_character_state3_init(&state) && sidle_controls3_init(&controls));
  const sidle_character_settings3 body = walker3();
  sidle_input3 input = {0};
  settings.coyote_time = -2;
  CHECK_REFUSED(sidle_drive3(&settings, &motor, &body, &state, &controls, 1, &input), "drive: coyote_time");
}

int main(void) {
  null_definitions_and_their_null_arrays_are_refused();
  a_motor_says_which_number_is_wrong();
  many_controls_name_the_entry_that_is_wrong();
  null_handles_are_refused();
  errors_reach_the_callback_once_and_change_nothing();
  bad_data_is_refused_with_its_cause();
  return failures != 0;
}
