// Shapes, queries and moves without a scene.
#include "check.h"

static sidle_bool lacks_tag(void* user, const sidle_collider_id* collider, uint64_t tag) {
  CHECK(collider->generation != 0);
  return tag != *(const uint64_t*)user;
}

/// A floor at y = 0 from vertices that have a colour too, with the materials 8 and 9 and the tag 1.
static sidle_collider_id add_floor(sidle_world3* world) {
  const float vertices[][4] = {{-9, 0, -9, 7}, {-9, 0, 9, 7}, {9, 0, 9, 7}, {9, 0, -9, 7}};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  const uint32_t materials[] = {8, 9};
  const sidle_mesh_def mesh = {4, sizeof *vertices, 6, vertices, indices, materials};
  sidle_geometry3* geometry = sidle_mesh_create(&mesh);
  sidle_collider_def3 def = collider3(sidle_geometry3_shape(geometry), vec3(0, 0, 0));
  def.tag = 1;
  CHECK(!sidle_geometry3_is_shared(geometry));
  const sidle_collider_id id = sidle_world3_add(world, &def);
  CHECK(sidle_geometry3_is_shared(geometry));
  sidle_geometry3_destroy(geometry);
  return id;
}

static void queries_meet_a_mesh(void) {
  sidle_world3* world = sidle_world3_create(NULL);
  const sidle_collider_id ground = add_floor(world);
  const sidle_vec3 above = {5, 3, 0};
  const sidle_vec3 down = {0, -6, 0};
  sidle_hit3 hit = {0};
  CHECK(sidle_world3_raycast(world, above, down, NULL, &hit));
  CHECK(hit.surface.triangle == 1 && hit.surface.material == 9 && hit.surface.tag == 1 && hit.normal.y == 1);
  CHECK_NEAR(hit.fraction, 0.5f);
  CHECK(sidle_world3_sweep(world, sidle_sphere3(1), sidle_pose3_at(above), down, NULL, &hit));
  CHECK_NEAR(hit.distance, 2);
  sidle_contact3 contacts[2];
  CHECK(sidle_world3_overlap(world, sidle_sphere3(3.5f), sidle_pose3_at(above), NULL, contacts, 2) == 1);
  CHECK_NEAR(contacts[0].depth, 0.5f);
  CHECK(sidle_world3_fits(world, sidle_sphere3(2.5f), sidle_pose3_at(above), NULL));

  uint64_t unwanted = 1;
  sidle_filter filter;
  sidle_filter_init(&filter);
  CHECK(sidle_world3_raycast(world, above, down, &filter, NULL));
  filter.predicate = lacks_tag;
  filter.user = &unwanted;
  CHECK(!sidle_world3_raycast(world, above, down, &filter, NULL));

  // What `get` gives goes back to `replace`, and the mesh stays.
  sidle_world3* copy = sidle_world3_copy(world);
  sidle_collider_def3 def = {0};
  CHECK(sidle_world3_get(world, ground, &def) && def.shape.kind == SIDLE_SHAPE_KEPT);
  CHECK_REFUSED(sidle_world3_add(world, &def).generation, "replace alone");
  def.tag = 2;
  CHECK(sidle_world3_replace(world, ground, &def));
  CHECK(sidle_world3_raycast(world, above, down, &filter, &hit) && hit.surface.material == 9);
  def.shape = sidle_geometry3_shape(NULL);  // as after a load that failed
  CHECK_REFUSED(sidle_world3_replace(world, ground, &def), "geometry is null");
  sidle_clear_error();
  CHECK(sidle_world3_remove(world, ground) && !sidle_world3_contains(world, ground));
  CHECK(sidle_world3_size(world) == 0 && sidle_world3_size(copy) == 1);
  sidle_world3_destroy(copy);
  sidle_world3_destroy(world);
}

static void hits_come_nearest_first_as_far_as_they_fit(void) {
  sidle_world3* world = sidle_world3_create(NULL);
  for (uint32_t i = 5; i > 0; --i) {
    sidle_collider_def3 def = collider3(sidle_sphere3(0.25f), vec3((float)i, 0, 0));
    def.tag = i;
    sidle_world3_add(world, &def);
  }
  sidle_hit3 hits[5];
  hits[4].surface.collider.index = 77;
  CHECK(sidle_world3_raycast_all(world, vec3(0, 0, 0), vec3(9, 0, 0), NULL, NULL, 0) == 5);
  CHECK(sidle_world3_raycast_all(world, vec3(0, 0, 0), vec3(9, 0, 0), NULL, hits, 4) == 5);
  for (uint32_t i = 0; i < 4; ++i) CHECK(hits[i].surface.tag == i + 1 && is_near(hits[i].distance, (float)i + 0.75f));
  CHECK(hits[4].surface.collider.index == 77);
  sidle_world3_destroy(world);
}

static void a_character_lands_and_its_state_survives_as_bytes(void) {
  sidle_world3* world = sidle_world3_create(NULL);
  add_floor(world);
  const sidle_character_settings3 body = walker3();
  CHECK(body.step_height == SIDLE_AUTO && body.gravity == 9.81f && body.mask == SIDLE_ALL_LAYERS);
  sidle_character_state3 state;
  sidle_character_state3_init(&state);
  state.position = vec3(5, 1.5f, 0);
  sidle_input3 input;
  sidle_input3_init(&input);
  sidle_step3 step = {0};
  CHECK(sidle_world3_step(world, &body, &state, &input, 0.5f, &step));
  CHECK(step.landed && state.ground == SIDLE_GROUND_GROUND);
  CHECK(step.contacts.count == 1 && step.contacts.items[0].side == SIDLE_SIDE_FLOOR);
  CHECK_NEAR(state.position.y, 1.01f);

  unsigned char bytes[256];
  sidle_character_state3 copy = {0};
  const uint64_t size = sidle_character_state3_to_bytes(&state, bytes, sizeof bytes);
  CHECK(size <= sizeof bytes && sidle_character_state3_from_bytes(bytes, size, &copy));
  CHECK(copy.position.y == state.position.y && copy.footing == state.footing && copy.ground == state.ground);

  input.has_launch = 1;
  input.launch = vec3(0, 5, 3);
  CHECK(sidle_world3_step(world, &body, &state, &input, 0.1f, NULL) && state.ground == SIDLE_GROUND_AIR);
  CHECK_NEAR(state.position.z, 0.3f);
  sidle_world3_destroy(world);
}

static void a_box_slides_along_a_polyline_up_to_a_new_tile(void) {
  sidle_world2* world = sidle_world2_create(NULL);
  sidle_tile_grid_def tiles;
  sidle_tile_grid_def_init(&tiles);
  tiles.width = tiles.height = 8;
  const sidle_vec2 points[] = {{0, 3}, {8, 3}};
  sidle_geometry2* grid = sidle_tile_grid_create(&tiles);
  sidle_geometry2* line = sidle_polyline2_create(points, 2);
  sidle_collider_def2 def = collider2(sidle_geometry2_shape(line), vec2(0, 0));
  sidle_world2_add(world, &def);
  def.shape = sidle_geometry2_shape(grid);
  const sidle_collider_id id = sidle_world2_add(world, &def);
  const sidle_cell cell = sidle_world2_cell_at(world, id, vec2(5.2f, 2.9f));
  CHECK(cell.x == 5 && cell.y == 2 && sidle_world2_centre_of(world, id, cell).x == 5.5f);
  CHECK(sidle_world2_set_tile(world, id, cell, (sidle_tile){.id = 4, .flip_y = 1}));
  CHECK(sidle_world2_tile(world, id, cell).id == 4 && sidle_world2_tile(world, id, cell).flip_y);

  sidle_slide2 slide = {0};
  CHECK(
      sidle_world2_move_and_slide(world, sidle_box2(vec2(1, 1)), sidle_pose2_at(vec2(1, 2)), vec2(6, 3), NULL, &slide));
  CHECK(slide.blocked && slide.contacts.count == 2);
  CHECK_NEAR(slide.position.x, 4.5f);
  CHECK_NEAR(slide.position.y, 2.5f);
  CHECK_NEAR(sidle_rotate2(sidle_rotation2_between(vec2(1, 0), vec2(0, 1)), vec2(2, 0)).y, 2);
  sidle_geometry2_destroy(grid);
  sidle_geometry2_destroy(line);
  sidle_world2_destroy(world);
}

static void rotations_compose(void) {
  const sidle_rotation2 quarter = {0, 1};
  CHECK_NEAR(sidle_rotation2_product(quarter, quarter).cos, -1);
  CHECK_NEAR(sidle_rotation2_inverse(quarter).sin, -1);
  const sidle_rotation3 x_to_y = sidle_rotation3_between(vec3(1, 0, 0), vec3(0, 1, 0));
  const sidle_rotation3 y_to_z = sidle_rotation3_between(vec3(0, 1, 0), vec3(0, 0, 1));
  CHECK_NEAR(sidle_rotate3(sidle_rotation3_product(y_to_z, x_to_y), vec3(1, 0, 0)).z, 1);
  CHECK_NEAR(sidle_rotate3(sidle_rotation3_inverse(x_to_y), vec3(0, 1, 0)).x, 1);
}

int main(void) {
  CHECK(sidle_version() == SIDLE_VERSION);
  rotations_compose();
  hits_come_nearest_first_as_far_as_they_fit();
  queries_meet_a_mesh();
  a_character_lands_and_its_state_survives_as_bytes();
  a_box_slides_along_a_polyline_up_to_a_new_tile();
  CHECK(*sidle_last_error() == '\0');
  return failures != 0;
}
