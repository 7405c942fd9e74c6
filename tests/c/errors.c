// A bad call changes nothing, and says why.
#include <math.h>

#include "check.h"

static void count_error(void* user, const char* message) {
  CHECK(strcmp(message, sidle_last_error()) == 0);
  ++*(int*)user;
}

static void null_handles_are_refused(void) {
  const sidle_character_id nobody = {0, 0};
  sidle_hit3 hits[2];
  sidle_step2 step = {.struct_size = sizeof step};
  CHECK_REFUSED(sidle_scene3_tick(NULL, 1, NULL), "tick: the handle is null");
  CHECK_REFUSED(sidle_scene2_hash(NULL), "null");
  CHECK_REFUSED(sidle_scene2_copy(NULL), "null");
  CHECK_REFUSED(sidle_scene2_world(NULL), "null");
  CHECK_REFUSED(sidle_scene2_last_step(NULL, nobody, &step), "null");
  CHECK_REFUSED(sidle_scene2_trigger_events(NULL, NULL, 0, 0), "null");
  CHECK_REFUSED(sidle_scene3_read_characters(NULL, NULL, NULL, 0, 0, 0), "null");
  CHECK_REFUSED(sidle_scene3_find_wall(NULL, nobody, vec3(1, 0, 0), NULL), "null");
  CHECK_REFUSED(sidle_scene3_save(NULL, NULL), "null");
  CHECK_REFUSED(sidle_world3_add(NULL, NULL).generation, "null");
  CHECK_REFUSED(sidle_world3_raycast(NULL, vec3(0, 0, 0), vec3(1, 0, 0), NULL, NULL), "null");
  CHECK_REFUSED(sidle_world3_raycast_all(NULL, vec3(0, 0, 0), vec3(1, 0, 0), NULL, hits, 2, sizeof *hits), "null");
  CHECK_REFUSED(sidle_world2_step(NULL, NULL, NULL, NULL, 1, NULL), "null");
  CHECK_REFUSED(sidle_drive2(NULL, NULL, NULL, NULL, NULL, 1, NULL), "null");
  CHECK_REFUSED(sidle_snapshot3_to_bytes(NULL, NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_snapshot3_from_bytes(NULL, 9, NULL, NULL, 0), "null");
  CHECK_REFUSED(sidle_input2_init(NULL, 8), "null");
  sidle_scene3_destroy(NULL);
  sidle_world2_destroy(NULL);
}

static void bad_calls_reach_the_callback_once_and_change_nothing(void) {
  int errors = 0;
  sidle_world_options options;
  sidle_world_options_init(&options, sizeof options);
  options.on_error = count_error;
  options.user = &errors;
  sidle_scene3* scene = sidle_scene3_create(&options);
  const sidle_character_settings3 body = walker3();
  const sidle_character_id hero = sidle_scene3_add_character(scene, &body, vec3(0, 0, 0), 0);
  const uint64_t hash = sidle_scene3_hash(scene);

  const sidle_collider_def3 sound = collider3(sidle_sphere3(1), vec3(0, 0, 0));
  const uint32_t sizes[] = {0, sizeof(void*), sizeof sound + 8, 0xcccccccc};
  sidle_collider_def3 def = sound;
  for (int i = 0; i < 4; ++i) {
    def.struct_size = sizes[i];
    CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "size");
  }
  def = collider3(sidle_geometry3_shape(NULL), vec3(0, 0, 0));
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "geometry is null");
  def.shape.kind = 9;
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "kind");
  def = collider3(sidle_sphere3(1), vec3(NAN, 0, 0));
  CHECK_REFUSED(sidle_scene3_add(scene, &def).generation, "position");

  sidle_character_state3 state;
  sidle_character_state3_init(&state, sizeof state);
  state.ground = 256;
  CHECK_REFUSED(sidle_scene3_set_state(scene, hero, &state), "ground");
  CHECK_REFUSED(sidle_scene3_state(scene, (sidle_character_id){5, 1}, &state), "stale");
  CHECK_REFUSED(sidle_scene3_trigger_events(scene, NULL, 1, sizeof(sidle_trigger_event)), "array is null");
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
  sidle_mesh_def_init(&mesh, sizeof mesh);
  mesh.vertex_count = 3;
  CHECK_REFUSED(sidle_mesh_create(&mesh), "vertices is null");
  sidle_height_field_def field;
  sidle_height_field_def_init(&field, sizeof field);
  field.columns = -4;
  field.heights = &bow_tie[0].x;
  CHECK_REFUSED(sidle_height_field_create(&field), "height_field_create: ");
  CHECK_REFUSED(sidle_snapshot2_from_bytes("nonsense", 8, NULL, NULL, 0), "snapshot_from_bytes: ");
}

static void the_size_of_a_pointer_is_refused(void) {
  sidle_input3 input;
  CHECK_REFUSED(sidle_input3_init(&input, sizeof(void*)), "sizeof");
  sidle_world3* world = sidle_world3_create(NULL);
  sidle_hit3 hits[2];
  CHECK_REFUSED(sidle_world3_raycast_all(world, vec3(0, 0, 0), vec3(1, 0, 0), NULL, hits, 2, sizeof(void*)), "sizeof");
  sidle_world3_destroy(world);
}

static void a_motor_says_which_number_is_wrong(void) {
  sidle_motor_settings settings;
  sidle_motor motor;
  sidle_character_state3 state;
  sidle_controls3 controls;
  CHECK(sidle_motor_settings_init(&settings, sizeof settings) && sidle_motor_init(&motor, sizeof motor));
  CHECK(sidle_character_state3_init(&state, sizeof state) && sidle_controls3_init(&controls, sizeof controls));
  const sidle_character_settings3 body = walker3();
  sidle_input3 input = {.struct_size = sizeof input};
  settings.coyote_time = -2;
  CHECK_REFUSED(sidle_drive3(&settings, &motor, &body, &state, &controls, 1, &input), "drive: coyote_time");
}

int main(void) {
  the_size_of_a_pointer_is_refused();
  a_motor_says_which_number_is_wrong();
  null_handles_are_refused();
  bad_calls_reach_the_callback_once_and_change_nothing();
  bad_data_is_refused_with_its_cause();
  return failures != 0;
}
