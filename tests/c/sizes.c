// A program that was built when the structs were shorter keeps working.
#include <stddef.h>

#include "check.h"

/// `sidle_input3`, had it once ended after `move`; and what lies behind it in memory.
typedef struct OldInput {
  uint32_t struct_size;
  sidle_bool has_move;
  sidle_vec3 move;
  float beyond[16];
} OldInput;

typedef struct OldState {
  uint32_t struct_size;
  sidle_vec3 position;
} OldState;

typedef struct OldHit {
  uint32_t struct_size;
  sidle_surface3 surface;
} OldHit;

static void missing_fields_are_defaults_and_are_never_written(void) {
  OldInput input;
  for (int i = 0; i < 16; ++i) input.beyond[i] = 99;
  CHECK(sidle_input3_init((sidle_input3*)&input, offsetof(OldInput, beyond)));
  CHECK(input.struct_size == 20 && !input.has_move && input.beyond[0] == 99);
  input.has_move = 1;
  input.move.x = 2;

  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_settings3 body = walker3();
  const sidle_character_id hero = sidle_scene3_add_character(scene, &body, vec3(0, 0, 0), 0);
  sidle_scene3_add_character(scene, &body, vec3(50, 0, 0), 0);
  CHECK(sidle_scene3_set_input(scene, hero, (const sidle_input3*)&input));
  CHECK(sidle_scene3_tick(scene, 0.1f, NULL));
  sidle_character_state3 state = {.struct_size = sizeof state};
  CHECK(sidle_scene3_state(scene, hero, &state));
  CHECK_NEAR(state.velocity.x, 2);
  CHECK_NEAR(state.velocity.y, -0.981f);  // so gravity_scale was 1

  OldState states[3] = {{sizeof(OldState), {0, 0, 0}}, {77, {0, 0, 0}}, {77, {0, 0, 0}}};
  CHECK(sidle_scene3_state(scene, hero, (sidle_character_state3*)states));
  CHECK(states[0].position.x == state.position.x && states[1].struct_size == 77);
  CHECK(sidle_scene3_read_characters(scene, NULL, (sidle_character_state3*)states, 2, 0, sizeof *states) == 2);
  CHECK(states[1].position.x == 50 && states[1].struct_size == sizeof *states && states[2].struct_size == 77);
  sidle_scene3_destroy(scene);
}

static void hits_of_any_size_come_nearest_first(void) {
  sidle_world3* world = sidle_world3_create(NULL);
  for (uint32_t i = 5; i > 0; --i) {
    sidle_collider_def3 def = collider3(sidle_sphere3(0.25f), vec3((float)i, 0, 0));
    def.tag = i;
    sidle_world3_add(world, &def);
  }
  const sidle_vec3 origin = {0, 0, 0};
  const sidle_vec3 motion = {9, 0, 0};
  sidle_hit3 hits[5];
  OldHit old[5];
  hits[4].struct_size = old[4].struct_size = 77;
  CHECK(sidle_world3_raycast_all(world, origin, motion, NULL, NULL, 0, 0) == 5);
  CHECK(sidle_world3_raycast_all(world, origin, motion, NULL, hits, 4, sizeof *hits) == 5);
  CHECK(sidle_world3_raycast_all(world, origin, motion, NULL, (sidle_hit3*)old, 4, sizeof *old) == 5);
  for (uint32_t i = 0; i < 4; ++i) {
    CHECK(hits[i].surface.tag == i + 1 && old[i].surface.tag == i + 1);
    CHECK_NEAR(hits[i].distance, (float)i + 0.75f);
  }
  CHECK(hits[4].struct_size == 77 && old[4].struct_size == 77);
  sidle_world3_destroy(world);
}

static void shorter_tile_kinds_lie_closer_together(void) {
  const uint32_t cells[] = {3, 4};
  // The size and the id of each, and nothing else.
  const union {
    uint32_t words[4];
    sidle_tile_kind aligned;
  } kinds = {{8, 3, 8, 4}};
  sidle_tile_grid_def def;
  sidle_tile_grid_def_init(&def, sizeof def);
  def.width = 2;
  def.height = 1;
  def.cells = cells;
  def.kinds = &kinds.aligned;
  def.kind_count = 2;
  sidle_geometry2* grid = sidle_tile_grid_create(&def);
  CHECK(grid);
  sidle_geometry2_destroy(grid);
}

int main(void) {
  missing_fields_are_defaults_and_are_never_written();
  hits_of_any_size_come_nearest_first();
  shorter_tile_kinds_lie_closer_together();
  return failures != 0;
}
