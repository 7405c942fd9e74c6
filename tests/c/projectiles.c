// Move and bounce, polygons as the shapes of queries, and the cells that a shape overlaps.
#include "check.h"

static void a_ball_bounces_and_comes_to_rest(void) {
  sidle_world3* world = sidle_world3_create(NULL);
  sidle_collider_def3 ground = collider3(sidle_box3(vec3(20, 2, 20)), vec3(0, -1, 0));
  ground.tag = 7;
  sidle_world3_add(world, &ground);
  sidle_bounce_settings3 settings;
  CHECK(sidle_bounce_settings3_init(&settings) && settings.restitution == 0.5f && settings.friction == 0.3f);
  settings.gravity = vec3(0, -10, 0);

  // It lands after 1 s at 10 m/s, and is a quarter as high 0.5 s later.
  const sidle_shape3 ball = sidle_sphere3(0.5f);
  const sidle_pose3 start = sidle_pose3_at(vec3(0, 5.5f, 0));
  sidle_bounce3 bounce;
  CHECK(sidle_world3_move_and_bounce(world, ball, start, vec3(0, 0, 0), &settings, 1.5f, NULL, &bounce));
  CHECK(bounce.hit_count == 1 && !bounce.more_hits && !bounce.at_rest && !bounce.crushed);
  CHECK(bounce.hits[0].surface.tag == 7 && bounce.hits[0].normal.y == 1);
  CHECK_NEAR(bounce.hits[0].speed, 10);
  CHECK_NEAR(bounce.hits[0].time, 1);
  CHECK_NEAR(bounce.position.y, 1.75f);
  CHECK(sidle_world3_move_and_bounce(world, ball, start, vec3(0, 0, 0), &settings, 4, NULL, &bounce));
  CHECK(bounce.at_rest && bounce.position.y == 0.5f && bounce.velocity.y == 0);

  CHECK_REFUSED(sidle_world3_move_and_bounce(world, ball, start, vec3(0, 0, 0), NULL, 1, NULL, &bounce), "null");
  settings.friction = -1;
  CHECK_REFUSED(sidle_world3_move_and_bounce(world, ball, start, vec3(0, 0, 0), &settings, 1, NULL, &bounce),
                "friction");
  sidle_world3_destroy(world);
}

/// A corridor of cells of 10, from x = 10 to 30.
static sidle_world2* corridor(void) {
  const uint32_t cells[] = {5, 0, 0, 6};
  sidle_tile_grid_def def;
  CHECK(sidle_tile_grid_def_init(&def));
  def.width = 4;
  def.height = 1;
  def.tile_size = vec2(10, 10);
  def.cells = cells;
  sidle_geometry2* grid = sidle_tile_grid_create(&def);
  sidle_world2* world = sidle_world2_create(NULL);
  const sidle_collider_def2 collider = collider2(sidle_geometry2_shape(grid), vec2(0, 0));
  sidle_world2_add(world, &collider);
  sidle_geometry2_destroy(grid);
  return world;
}

static void a_shot_ricochets(void) {
  sidle_world2* world = corridor();
  sidle_bounce_settings2 settings;
  CHECK(sidle_bounce_settings2_init(&settings));
  settings.restitution = 1;
  sidle_bounce2 bounce;
  CHECK(sidle_world2_move_and_bounce(world, sidle_circle2(1), sidle_pose2_at(vec2(20, 5)), vec2(180, 0), &settings, 1,
                                     NULL, &bounce));
  CHECK(bounce.hit_count == 8 && bounce.more_hits && bounce.velocity.x == 180);
  CHECK(bounce.hits[0].surface.tile == 6 && bounce.hits[7].surface.tile == 5);
  CHECK_NEAR(bounce.position.x, 20);
  sidle_world2_destroy(world);
}

static void a_blade_meets_tiles(void) {
  sidle_world2* world = corridor();
  const sidle_vec2 points[] = {{0, 0}, {12, -2}, {12, 2}};
  sidle_geometry2* polygon = sidle_polygon2_create(points, 3);
  const sidle_shape2 blade = sidle_geometry2_shape(polygon);
  sidle_hit2 hit;
  CHECK(sidle_world2_sweep(world, blade, sidle_pose2_at(vec2(11, 5)), vec2(20, 0), NULL, &hit));
  CHECK_NEAR(hit.distance, 7);

  sidle_surface2 cells[2];
  CHECK(sidle_world2_overlap_cells(world, blade, sidle_pose2_at(vec2(18, 5)), NULL, cells, 2) == 0);
  CHECK(sidle_world2_overlap_cells(world, sidle_circle2(11), sidle_pose2_at(vec2(20, 5)), NULL, cells, 2) == 2);
  CHECK(cells[0].tile == 5 && cells[0].cell.x == 0 && cells[1].tile == 6 && cells[1].cell.x == 3);
  CHECK(sidle_world2_overlap_cells(world, blade, sidle_pose2_at(vec2(19, 5)), NULL, NULL, 0) == 1);
  CHECK_REFUSED(sidle_world2_overlap_cells(world, blade, sidle_pose2_at(vec2(19, 5)), NULL, NULL, 1), "null");
  sidle_geometry2_destroy(polygon);
  sidle_world2_destroy(world);
}

int main(void) {
  a_ball_bounces_and_comes_to_rest();
  a_shot_ricochets();
  a_blade_meets_tiles();
  return failures != 0;
}
