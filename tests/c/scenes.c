// Ticks, events, probes and snapshots.
#include <stdlib.h>

#include "check.h"

size_t allocations_so_far(void);

static const float dt = 1.f / 60;
enum { floor_tag = 1, wall_tag, trigger_tag, hero_tag };

static void add_box(sidle_scene3* scene, sidle_vec3 size, sidle_vec3 position, uint64_t tag) {
  sidle_collider_def3 def = collider3(sidle_box3(size), position);
  def.tag = tag;
  def.trigger = tag == trigger_tag;
  CHECK(sidle_scene3_add(scene, &def).generation);
}

/// Each hero walks along x, through a trigger at 2, up to a wall at 5 that is 1.5 high. Returns the first.
static sidle_character_id populate(sidle_scene3* scene, int heroes) {
  add_box(scene, vec3(40, 2, 2000), vec3(0, -1, 0), floor_tag);
  add_box(scene, vec3(4, 1.5f, 2000), vec3(7, 0.75f, 0), wall_tag);
  add_box(scene, vec3(0.5f, 4, 1), vec3(2, 0, 0), trigger_tag);
  sidle_character_settings3 body = walker3();
  body.reports_contacts = 1;
  sidle_input3 input;
  sidle_input3_init(&input);
  input.has_move = 1;
  input.move.x = 4;
  sidle_character_id id = {0, 0};
  for (int i = heroes - 1; i >= 0; --i) {
    id = sidle_scene3_add_character(scene, &body, vec3(0, 1.01f, (float)(2 * i)), hero_tag);
    CHECK(sidle_scene3_set_input(scene, id, &input));
  }
  return id;
}

static void run(sidle_scene3* scene, int ticks, const sidle_tick_options* options) {
  for (int tick = 0; tick < ticks; ++tick) CHECK(sidle_scene3_tick(scene, dt, options));
}

static void a_walk_gives_events_and_ends_at_a_ledge(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_id hero = populate(scene, 1);
  uint32_t crossings = 0;
  uint32_t bumps = 0;
  for (int tick = 0; tick < 90; ++tick) {
    run(scene, 1, NULL);
    sidle_trigger_event event;
    if (sidle_scene3_trigger_events(scene, &event, 1) == 1) {
      CHECK(event.entered == (crossings++ == 0) && event.trigger.tag == trigger_tag && event.occupant.tag == hero_tag);
    }
    sidle_contact_event contact;
    if (sidle_scene3_contact_events(scene, &contact, 1) == 1) {
      bumps += contact.began && contact.b.tag == wall_tag;
    }
  }
  CHECK(crossings == 2 && bumps == 1);
  sidle_contact_pair3 pairs[4];
  CHECK(sidle_scene3_contacts(scene, NULL, 0) == 2);
  CHECK(sidle_scene3_contacts_of_character(scene, hero, pairs, 4) == 2);
  CHECK(sidle_scene3_tag(scene, pairs[1].self.character) == hero_tag);
  CHECK(pairs[1].self.tag == hero_tag && pairs[1].other.tag == wall_tag);
  CHECK_NEAR(pairs[1].normal.x, -1);
  CHECK(sidle_scene3_contacts_of(scene, pairs[1].other.collider, pairs, 4) == 1);
  CHECK_NEAR(pairs[0].normal.x, 1);
  CHECK_NEAR(sidle_scene3_previous_position(scene, hero).x, 5 - 0.36f);

  sidle_ledge3 ledge = {0};
  CHECK(sidle_scene3_find_wall(scene, hero, vec3(0.5f, 0, 0), NULL));
  CHECK(sidle_scene3_find_ledge(scene, hero, vec3(0.5f, 0, 0), 2, &ledge) && ledge.has_standing);
  CHECK_NEAR(ledge.point.y, 1.5f);
  sidle_character_settings3 body = {0};
  CHECK(sidle_scene3_try_resize(scene, hero, sidle_capsule3(0.35f, 1)) && sidle_scene3_settings(scene, hero, &body));
  CHECK(body.shape.kind == SIDLE_SHAPE_CAPSULE && body.shape.height == 1 && body.reports_contacts);

  sidle_hit3 hit = {0};
  CHECK(sidle_scene3_raycast(scene, vec3(0, 0.5f, 0), vec3(9, 0, 0), NULL, &hit) && hit.surface.tag == hero_tag);
  CHECK(sidle_scene3_set_enabled(scene, hero, 0) && !sidle_scene3_is_enabled(scene, hero));
  CHECK(sidle_scene3_raycast(scene, vec3(0, 0.5f, 0), vec3(9, 0, 0), NULL, &hit) && hit.surface.tag == wall_tag);
  CHECK(sidle_scene3_remove_character(scene, hero) && !sidle_scene3_contains_character(scene, hero));
  sidle_scene3_destroy(scene);
}

static void a_sprite_is_put_on_a_tile_and_falls_when_that_goes(void) {
  sidle_scene2* scene = sidle_scene2_create(NULL);
  const uint32_t cells[] = {0, 0, 1, 0};
  sidle_tile_grid_def tiles;
  sidle_tile_grid_def_init(&tiles);
  tiles.width = tiles.height = 2;
  tiles.tile_size = vec2(4, 4);
  tiles.cells = cells;
  sidle_geometry2* geometry = sidle_tile_grid_create(&tiles);
  const sidle_collider_def2 def = collider2(sidle_geometry2_shape(geometry), vec2(0, 0));
  const sidle_collider_id grid = sidle_scene2_add(scene, &def);
  sidle_geometry2_destroy(geometry);
  CHECK(sidle_scene2_teleport(scene, grid, sidle_pose2_at(vec2(0, 1))));

  sidle_character_settings2 body;
  sidle_character_settings2_init(&body);
  body.shape = sidle_box2(vec2(1, 1));
  const sidle_character_id sprite = sidle_scene2_add_character(scene, &body, vec2(30, 0), 0);
  body.gravity = 10;
  CHECK(sidle_scene2_set_settings(scene, sprite, &body));
  sidle_position_search2 search;
  sidle_position_search2_init(&search);
  search.around = vec2(2, 4);
  search.distance = 2;
  search.on_ground = 1;
  sidle_vec2 spot = {0, 0};
  CHECK(sidle_scene2_find_free_position(scene, &body, &search, sprite, &spot) && spot.y > 4.4f && spot.y <= 4.5f);
  CHECK(sidle_scene2_teleport_character(scene, sprite, spot) && sidle_scene2_tick(scene, dt, NULL));
  CHECK(sidle_scene2_is_at_drop(scene, sprite, vec2(3, 0), 1));
  CHECK(!sidle_scene2_is_at_drop(scene, sprite, vec2(1, 0), 1));
  sidle_hit2 hits[2];
  const sidle_pose2 above = sidle_pose2_at(vec2(2, 0));
  CHECK(sidle_scene2_sweep_all(scene, sidle_circle2(1), above, vec2(0, 9), NULL, hits, 2) == 2);
  CHECK(hits[0].surface.character.generation == sprite.generation && hits[1].surface.tile == 1);

  sidle_step2 step = {0};
  CHECK(sidle_scene2_set_tile(scene, grid, (sidle_cell){0, 1}, (sidle_tile){.id = 0}));
  CHECK(sidle_scene2_tick(scene, dt, NULL));  // in which it finds that the ground is gone
  CHECK(sidle_scene2_tick(scene, 1, NULL) && sidle_scene2_last_step(scene, sprite, &step));
  CHECK_NEAR(step.motion.y, 5);
  sidle_scene2_destroy(scene);
}

static void run_backwards(void* user, uint32_t count, sidle_job job, void* context) {
  *(uint32_t*)user += count;
  while (count > 0) job(context, --count);
}

static void parallel_for_changes_no_bit_and_a_steady_tick_allocates_nothing(void) {
  enum { crowd = 300 };
  static sidle_character_entry3 entries[crowd];
  static sidle_character_state3 states[crowd];
  sidle_scene3* scene = sidle_scene3_create(NULL);
  populate(scene, crowd);
  sidle_scene3* plain = sidle_scene3_copy(scene);
  uint32_t jobs = 0;
  const sidle_tick_options options = {run_backwards, &jobs};
  run(scene, 90, &options);
  run(plain, 90, NULL);
  CHECK(jobs > 90 && sidle_scene3_hash(scene) == sidle_scene3_hash(plain));

  CHECK(sidle_scene3_read_characters(scene, entries, NULL, crowd) == crowd);
  const size_t before = allocations_so_far();
  run(scene, 3, &options);
  sidle_hit3 hits[8];
  CHECK(sidle_scene3_read_characters(scene, entries, states, crowd) == crowd);
  CHECK(sidle_scene3_raycast_all(scene, vec3(0, 1, 0), vec3(9, 0, 0), NULL, hits, 8) == 2);
  CHECK(before > 0 && allocations_so_far() == before);
  CHECK(entries[crowd - 1].id.index == crowd - 1 && entries[crowd - 1].tag == hero_tag);
  CHECK_NEAR(states[0].position.z, 2 * (crowd - 1));
  sidle_scene3_destroy(plain);
  sidle_scene3_destroy(scene);
}

static void a_snapshot_goes_through_bytes_to_the_same_future(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  populate(scene, 2);
  sidle_snapshot3* base = sidle_snapshot3_create();
  sidle_snapshot3* saved = sidle_snapshot3_create();
  CHECK(sidle_scene3_save(scene, base));
  run(scene, 20, NULL);
  CHECK(sidle_scene3_save(scene, saved));
  run(scene, 20, NULL);

  const uint64_t size = sidle_snapshot3_to_bytes(saved, base, NULL, 0);
  void* bytes = malloc((size_t)size);
  CHECK(sidle_snapshot3_to_bytes(saved, base, bytes, size) == size);
  CHECK(sidle_snapshot3_to_bytes(saved, NULL, NULL, 0) > size);
  sidle_snapshot3* received = sidle_snapshot3_from_bytes(bytes, size, base, NULL, 0);
  CHECK(sidle_snapshot3_simulation_version(received) == sidle_simulation_version());
  sidle_scene3* other = sidle_scene3_create(NULL);
  CHECK(sidle_scene3_restore(other, received));
  run(other, 20, NULL);
  CHECK(sidle_scene3_hash(other) == sidle_scene3_hash(scene) && sidle_world3_size(sidle_scene3_world(other)) == 3);
  free(bytes);
  sidle_snapshot3_destroy(base);
  sidle_snapshot3_destroy(saved);
  sidle_snapshot3_destroy(received);
  sidle_scene3_destroy(other);
  sidle_scene3_destroy(scene);
}

static void characters_are_read_as_far_as_they_fit(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_settings3 body = walker3();
  for (int i = 0; i < 3; ++i) sidle_scene3_add_character(scene, &body, vec3(50 * (float)i, 0, 0), 0);
  sidle_character_state3 states[3];
  states[2].position.x = 77;
  CHECK(sidle_scene3_read_characters(scene, NULL, states, 2) == 3);
  CHECK(states[1].position.x == 50 && states[2].position.x == 77);
  sidle_scene3_destroy(scene);
}

static void each_tile_kind_of_an_array_is_read(void) {
  sidle_tile_kind kinds[2];
  for (int i = 0; i < 2; ++i) sidle_tile_kind_init(&kinds[i]);
  kinds[0].id = 3;
  kinds[1].id = 4;
  sidle_tile_grid_def def;
  sidle_tile_grid_def_init(&def);
  def.kinds = kinds;
  def.kind_count = 2;
  sidle_geometry2* grid = sidle_tile_grid_create(&def);
  CHECK(grid);
  sidle_geometry2_destroy(grid);
  kinds[1].id = 3;
  CHECK_REFUSED(sidle_tile_grid_create(&def), "described twice");
  sidle_clear_error();
}

static void tiles_are_passable_or_on_the_layer_of_their_collider_or_kind(void) {
  const uint32_t cells[4] = {1, 2, 3, 4};
  sidle_tile_kind kinds[2];
  for (int i = 0; i < 2; ++i) sidle_tile_kind_init(&kinds[i]);
  kinds[0].id = 2;
  kinds[0].layer = 2;
  kinds[1].id = 3;
  sidle_tile_grid_def def;
  sidle_tile_grid_def_init(&def);
  def.width = 4;
  def.height = 1;
  def.cells = cells;
  def.kinds = kinds;
  def.kind_count = 2;
  def.last_passable_id = 3;
  sidle_geometry2* grid = sidle_tile_grid_create(&def);
  sidle_collider_def2 collider;
  sidle_collider_def2_init(&collider);
  collider.shape = sidle_geometry2_shape(grid);
  collider.layer = 4;
  sidle_world2* world = sidle_world2_create(NULL);
  sidle_world2_add(world, &collider);
  sidle_filter filter;
  sidle_filter_init(&filter);
  sidle_hit2 hit;
  const sidle_vec2 start = {-1, 0.5f};
  const sidle_vec2 motion = {9, 0};
  CHECK(sidle_world2_raycast(world, start, motion, &filter, &hit) && hit.point.x == 1);
  filter.mask = 4;
  CHECK(sidle_world2_raycast(world, start, motion, &filter, &hit) && hit.point.x == 2);
  filter.mask = 1;
  CHECK(!sidle_world2_raycast(world, start, motion, &filter, &hit));
  sidle_world2_destroy(world);
  sidle_geometry2_destroy(grid);
}

static void a_bare_position_keeps_the_rotation(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  sidle_collider_def3 def = collider3(sidle_box3(vec3(4, 1, 4)), vec3(0, 0, 0));
  def.rotation = (sidle_rotation3){0, 0, 0.6f, 0.8f};
  const sidle_collider_id ramp = sidle_scene3_add(scene, &def);
  sidle_pose3 pose = sidle_pose3_at(vec3(2, 0, 0));
  CHECK(sidle_rotate3(pose.rotation, vec3(1, 2, 3)).y == 2);
  CHECK(sidle_scene3_teleport(scene, ramp, sidle_pose3_at(vec3(1, 0, 0))) && sidle_scene3_move_to(scene, ramp, pose));
  run(scene, 1, NULL);
  CHECK(sidle_world3_get(sidle_scene3_world(scene), ramp, &def) && def.position.x == 2 && def.rotation.z == 0.6f);
  pose.rotation = (sidle_rotation3){0, 0, 0, 1};
  CHECK(sidle_scene3_teleport(scene, ramp, pose));
  CHECK(sidle_world3_get(sidle_scene3_world(scene), ramp, &def) && def.rotation.z == 0);
  sidle_scene3_destroy(scene);
}

static void a_launch_that_is_a_jump_outlasts_a_later_input(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_id hero = populate(scene, 1);
  sidle_input3 input;
  sidle_input3_init(&input);
  input.has_launch = input.launch_is_jump = 1;
  input.launch.y = 5;
  CHECK(sidle_scene3_set_input(scene, hero, &input));
  CHECK(sidle_input3_init(&input) && sidle_scene3_set_input(scene, hero, &input));
  run(scene, 1, NULL);
  sidle_step3 step;
  CHECK(sidle_scene3_last_step(scene, hero, &step) && step.jumped && !step.refused && step.motion.y > 0.08f);
  sidle_scene3_destroy(scene);
}

static void a_motor_of_the_scene_steers_by_its_controls(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_id first = populate(scene, 2);
  const sidle_character_id ids[2] = {first, {0, 1}};
  sidle_motor_settings handling;
  sidle_motor motor;
  sidle_character_state3 state;
  const sidle_controls3 controls[2] = {{.stick = {-1, 0, 0}}, {.stick = {-0.5f, 0, 0}, .jump = 1}};
  CHECK(sidle_motor_settings_init(&handling) && sidle_scene3_set_motor(scene, ids[0], &handling));
  CHECK(sidle_scene3_motor(scene, ids[0], NULL) && !sidle_scene3_motor(scene, ids[1], &motor));
  CHECK(sidle_scene3_set_motor(scene, ids[1], &handling) && sidle_scene3_set_many_controls(scene, ids, controls, 2));
  run(scene, 60, NULL);
  CHECK(sidle_scene3_state(scene, ids[0], &state) && state.velocity.x == -4);
  CHECK(sidle_scene3_state(scene, ids[1], &state) && state.velocity.x == -2);
  CHECK(sidle_scene3_motor(scene, ids[1], &motor) && motor.was_held);
  CHECK(sidle_scene3_set_motor_state(scene, ids[0], &motor) && sidle_scene3_set_controls(scene, ids[0], &controls[1]));
  run(scene, 1, NULL);
  CHECK(sidle_scene3_motor(scene, ids[0], &motor) && !motor.jumped);

  sidle_input3 inputs[2];
  CHECK(sidle_input3_init(&inputs[0]) && sidle_input3_init(&inputs[1]));
  inputs[1].has_move = 1;
  inputs[1].move.x = 3;
  CHECK(sidle_scene3_remove_motor(scene, ids[1]) && sidle_scene3_set_many_inputs(scene, ids, inputs, 2));
  run(scene, 1, NULL);
  CHECK(sidle_scene3_state(scene, ids[1], &state) && state.velocity.x == 3);
  sidle_scene3_destroy(scene);
}

static void a_hero_climbs_flies_and_goes_through_a_portal(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_id hero = populate(scene, 1);
  sidle_collider_def3 ladder = collider3(sidle_box3(vec3(1, 20, 1)), vec3(0, 10, 0));
  ladder.trigger = 1;
  ladder.layer = SIDLE_LADDER_LAYER;
  const sidle_collider_id rungs = sidle_scene3_add(scene, &ladder);
  sidle_motor_settings handling;
  sidle_motor motor;
  sidle_character_state3 state;
  const sidle_controls3 up = {.stick = {0, 1, 0}};
  CHECK(sidle_motor_settings_init(&handling) && sidle_scene3_set_motor(scene, hero, &handling));
  CHECK(sidle_scene3_set_controls(scene, hero, &up));
  run(scene, 30, NULL);
  CHECK(sidle_scene3_motor(scene, hero, &motor) && motor.mode == SIDLE_MODE_CLIMB);
  CHECK(motor.collider.index == rungs.index && motor.fly_velocity.y == 0.6f * 4);

  CHECK(sidle_scene3_teleport_moving_character(scene, hero, vec3(-9, 9, 0), vec3(0, 0, 7)));
  CHECK(sidle_scene3_state(scene, hero, &state) && state.velocity.z == 7);
  CHECK(sidle_scene3_motor(scene, hero, &motor) && motor.mode == SIDLE_MODE_WALK);

  sidle_input3 input;
  CHECK(sidle_input3_init(&input));
  input.has_fly = 1;
  CHECK(sidle_scene3_set_input(scene, hero, &input));
  run(scene, 30, NULL);
  CHECK(sidle_scene3_state(scene, hero, &state) && state.position.y == 9);
  sidle_scene3_destroy(scene);
}

static void a_hero_pushes_a_crate_only_if_both_have_a_mass(void) {
  sidle_scene3* scene = sidle_scene3_create(NULL);
  const sidle_character_id hero = populate(scene, 1);
  sidle_character_settings3 body = walker3();
  const sidle_character_id crate = sidle_scene3_add_character(scene, &body, vec3(1.5f, 1.01f, 0), 0);
  sidle_character_state3 state;
  run(scene, 30, NULL);
  CHECK(sidle_scene3_state(scene, crate, &state) && state.position.x == 1.5f);
  body.mass = 50;
  CHECK(sidle_scene3_set_settings(scene, hero, &body) && sidle_scene3_set_settings(scene, crate, &body));
  run(scene, 30, NULL);
  CHECK(sidle_scene3_state(scene, crate, &state) && state.position.x > 2.49f && state.position.x < 2.51f);
  sidle_scene3_destroy(scene);
}

static void a_floor_is_ground_a_prop_is_pushed_and_a_door_would_crush(void) {
  sidle_scene2* scene = sidle_scene2_create(NULL);
  sidle_collider_def2 def = collider2(sidle_box2(vec2(20, 20)), vec2(0, 0));
  def.floor = -1;
  CHECK_REFUSED(sidle_scene2_add(scene, &def).generation, "floor");
  sidle_clear_error();
  def.floor = 1;
  const sidle_collider_id floor = sidle_scene2_add(scene, &def);
  def = collider2(sidle_box2(vec2(2, 2)), vec2(1.25f, 0));
  def.light = def.reports_contacts = 1;
  const sidle_collider_id crate = sidle_scene2_add(scene, &def);

  sidle_character_settings2 body;
  sidle_character_settings2_init(&body);
  body.shape = sidle_box2(vec2(1, 1));
  const sidle_character_id hero = sidle_scene2_add_character(scene, &body, vec2(0, 0), hero_tag);
  sidle_input2 input;
  sidle_input2_init(&input);
  input.has_move = 1;
  input.move.x = 3;
  CHECK(sidle_scene2_set_input(scene, hero, &input) && sidle_scene2_tick(scene, dt, NULL));
  sidle_character_state2 state;
  CHECK(sidle_scene2_state(scene, hero, &state) && state.ground == SIDLE_GROUND_GROUND);
  CHECK(state.ground_collider.index == floor.index && is_near(state.position.x, 0));
  sidle_surface2 ahead;
  CHECK(sidle_scene2_find_floor(scene, hero, vec2(9, 0), &ahead) && ahead.collider.index == floor.index);
  CHECK(!sidle_scene2_find_floor(scene, hero, vec2(11, 0), NULL));
  sidle_contact_pair2 pair;
  CHECK(sidle_scene2_contacts_of(scene, crate, &pair, 1) == 1 && is_near(pair.closing_speed, 3));

  def = collider2(sidle_box2(vec2(20, 10)), vec2(0, 5.5f));
  sidle_scene2_add(scene, &def);
  def.position.y = -6;
  const sidle_collider_id door = sidle_scene2_add(scene, &def);
  sidle_pose2 pose = sidle_pose2_at(vec2(0, -5.75f));
  CHECK(sidle_scene2_would_crush(scene, door, pose).generation == 0);
  pose.position.y = -5.25f;
  CHECK(sidle_scene2_would_crush(scene, door, pose).generation == hero.generation);
  sidle_scene2_destroy(scene);
}

static void a_belt_of_floor_tiles_carries(void) {
  const uint32_t cells[] = {3};
  sidle_tile_kind belt;
  sidle_tile_kind_init(&belt);
  belt.id = 3;
  belt.floor = 1;
  belt.surface_velocity = vec2(6, 0);
  sidle_tile_grid_def def;
  sidle_tile_grid_def_init(&def);
  def.width = def.height = 1;
  def.tile_size = vec2(10, 10);
  def.cells = cells;
  def.kinds = &belt;
  def.kind_count = 1;
  sidle_geometry2* grid = sidle_tile_grid_create(&def);
  sidle_scene2* scene = sidle_scene2_create(NULL);
  const sidle_collider_def2 collider = collider2(sidle_geometry2_shape(grid), vec2(0, 0));
  sidle_scene2_add(scene, &collider);
  sidle_geometry2_destroy(grid);

  sidle_character_settings2 body;
  sidle_character_settings2_init(&body);
  body.shape = sidle_circle2(1);
  const sidle_character_id hero = sidle_scene2_add_character(scene, &body, vec2(5, 5), hero_tag);
  CHECK(sidle_scene2_tick(scene, 0, NULL) && sidle_scene2_tick(scene, 0.5f, NULL));
  sidle_character_state2 state;
  CHECK(sidle_scene2_state(scene, hero, &state) && state.ground == SIDLE_GROUND_GROUND);
  CHECK_NEAR(state.position.x, 8);
  sidle_scene2_destroy(scene);
}

int main(void) {
  a_belt_of_floor_tiles_carries();
  a_floor_is_ground_a_prop_is_pushed_and_a_door_would_crush();
  a_hero_pushes_a_crate_only_if_both_have_a_mass();
  a_motor_of_the_scene_steers_by_its_controls();
  a_hero_climbs_flies_and_goes_through_a_portal();
  a_bare_position_keeps_the_rotation();
  a_launch_that_is_a_jump_outlasts_a_later_input();
  characters_are_read_as_far_as_they_fit();
  each_tile_kind_of_an_array_is_read();
  tiles_are_passable_or_on_the_layer_of_their_collider_or_kind();
  a_walk_gives_events_and_ends_at_a_ledge();
  a_sprite_is_put_on_a_tile_and_falls_when_that_goes();
  parallel_for_changes_no_bit_and_a_steady_tick_allocates_nothing();
  a_snapshot_goes_through_bytes_to_the_same_future();
  CHECK(*sidle_last_error() == '\0');
  return failures != 0;
}
