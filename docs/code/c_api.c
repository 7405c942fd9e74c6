// The code of docs/c-api.md.

// [first]
#include <stdio.h>

#include <sidle/sidle.h>

int main(void) {
  sidle_geometry3* level = sidle_load_mesh("dungeon.obj", NULL);
  if (!level) {
    fprintf(stderr, "%s\n", sidle_last_error());
    return 1;
  }
  sidle_scene3* scene = sidle_scene3_create(NULL);
  sidle_collider_def3 collider;
  sidle_collider_def3_init(&collider);
  collider.shape = sidle_geometry3_shape(level);
  sidle_scene3_add(scene, &collider);
  sidle_geometry3_destroy(level);  // the scene keeps the triangles

  sidle_character_settings3 body;
  sidle_character_settings3_init(&body);
  body.shape = sidle_capsule3(0.35f, 1.8f);
  const sidle_character_id hero = sidle_scene3_add_character(scene, &body, (sidle_vec3){0, 1, 0}, 0);

  sidle_input3 input;
  sidle_input3_init(&input);
  input.has_move = 1;
  input.move.x = 4;
  sidle_character_state3 state;
  for (int tick = 0; tick < 180; ++tick) {
    sidle_scene3_set_input(scene, hero, &input);
    sidle_scene3_tick(scene, 1.f / 60, NULL);
    sidle_scene3_state(scene, hero, &state);
  }
  printf("stopped at %.2f\n", state.position.x);
  sidle_scene3_destroy(scene);
  return 0;
}
// [first]
