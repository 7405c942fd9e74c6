// Walk grids, reservations and grid walkers.
#include "check.h"

static const sidle_heading east = {1, 0};

static sidle_grid_walker placed(sidle_reservations* taken, sidle_cell cell, int32_t floor, sidle_grid_body body) {
  sidle_grid_walker walker;
  CHECK(sidle_grid_walker_init(&walker) && sidle_reservations_place(taken, &walker, cell, floor, &body));
  return walker;
}

static void a_large_walker_pushes_a_crate_on_a_bridge(void) {
  sidle_walk_grid_def def;
  CHECK(sidle_walk_grid_def_init(&def));
  def.width = 5;
  def.height = 2;
  def.floors = 2;
  def.position = vec2(100, 0);
  sidle_walk_grid* grid = sidle_walk_grid_create(&def);
  const sidle_walk_tile open = {0, 0, {0, 0}, 0, 0};
  for (int32_t i = 0; i < 8; ++i) CHECK(sidle_walk_grid_set_tile(grid, (sidle_cell){i / 2, i % 2}, open, 1));
  sidle_reservations* taken = sidle_reservations_create(grid, 2);
  sidle_grid_walker ogre = placed(taken, (sidle_cell){0, 0}, 1, (sidle_grid_body){2, 2, 1});
  sidle_grid_walker crates[] = {placed(taken, (sidle_cell){2, 1}, 0, (sidle_grid_body){1, 1, 1}),
                                placed(taken, (sidle_cell){2, 1}, 1, (sidle_grid_body){1, 1, 3})};
  sidle_reservations* saved = sidle_reservations_copy(taken);
  sidle_grid_walker_settings pace;
  CHECK(sidle_grid_walker_settings_init(&pace));

  sidle_grid_step step;
  CHECK(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, 0.125f, crates, 2, &step));
  CHECK(ogre.pushing == 1 && crates[1].progress == 0.5f && crates[0].target.x == 2);
  CHECK(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, 0.375f, crates, 2, &step) && step.pushed && step.arrived);
  CHECK(crates[1].cell.x == 3 && sidle_walk_grid_position_of(grid, &ogre).x == 102);
  CHECK(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, 1, crates, 2, &step));
  CHECK(step.refusal == SIDLE_GRID_REFUSAL_RESERVED);  // the bridge ends behind the crate
  CHECK(sidle_reservations_holds(saved, &ogre) && !sidle_reservations_is_reserved(saved, (sidle_cell){3, 1}, 1));

  CHECK_REFUSED(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, -1, NULL, 0, &step), "dt");
  CHECK_REFUSED(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, 1, NULL, 1, &step), "null");
  CHECK_REFUSED(sidle_reservations_place(taken, &ogre, (sidle_cell){4, 0}, 0, NULL), "leaves the grid");
  CHECK_REFUSED(sidle_reservations_create(grid, 33), "groups");
  CHECK_REFUSED(sidle_walk_grid_set_tile(grid, (sidle_cell){0, 0}, open, 2), "outside");
  CHECK(sidle_reservations_remove(taken, &ogre));
  CHECK_REFUSED(sidle_walk_grid_step(grid, taken, &pace, &ogre, east, 1, NULL, 0, &step), "not placed");
  sidle_reservations_destroy(saved);
  sidle_reservations_destroy(taken);
  sidle_walk_grid_destroy(grid);
}

static void a_path_leads_over_the_ledge_of_a_map(void) {
  static const char tmx[] =
      "<map orientation='orthogonal' width='5' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1'>"
      "<tile id='0' type='ledge_right'/><tile id='1' type='ge_collide_left'/></tileset>"
      "<layer name='Walls' width='5' height='1'><data encoding='csv'>0,1,0,0,2</data></layer></map>";
  sidle_map* map = sidle_parse_map(tmx, sizeof tmx - 1, "road.tmx", NULL);
  sidle_walk_grid* loaded = sidle_map_walk_grid_create(map);
  sidle_walk_grid* grid = sidle_walk_grid_copy(loaded);
  sidle_walk_grid_destroy(loaded);
  sidle_map_destroy(map);
  sidle_walk_grid_def def;
  CHECK(sidle_walk_grid_get_def(grid, &def) && def.width == 5 && def.floors == 1);
  CHECK(sidle_walk_grid_tile(grid, (sidle_cell){4, 0}, 0).closed == sidle_side_bit((sidle_heading){-1, 0}));
  CHECK(sidle_walk_grid_centre_of(grid, sidle_walk_grid_cell_at(grid, vec2(17, 1))).x == 24);

  sidle_reservations* taken = sidle_reservations_create(grid, 1);
  sidle_grid_walker hero = placed(taken, (sidle_cell){0, 0}, 0, (sidle_grid_body){1, 1, 1});
  sidle_grid_walker_settings pace;
  CHECK(sidle_grid_walker_settings_init(&pace));
  const sidle_cell path[] = {{3, 0}, {4, 0}};
  uint32_t reached = 0;
  sidle_grid_step step;
  CHECK(sidle_reservations_reserve(taken, (sidle_cell){2, 0}, 0));
  CHECK(sidle_walk_grid_follow(grid, taken, &pace, &hero, path, 2, &reached, 2, NULL, 0, &step));
  CHECK(step.refusal == SIDLE_GRID_REFUSAL_RESERVED && hero.cell.x == 0);
  CHECK(sidle_reservations_release(taken, (sidle_cell){2, 0}, 0));
  CHECK(sidle_walk_grid_follow(grid, taken, &pace, &hero, path, 2, &reached, 2, NULL, 0, &step));
  CHECK(step.refusal == SIDLE_GRID_REFUSAL_SOLID && !step.arrived && reached == 1 && hero.cell.x == 3);
  CHECK_REFUSED(sidle_map_walk_grid_create(NULL), "null");
  sidle_reservations_destroy(taken);
  sidle_walk_grid_destroy(grid);
}

int main(void) {
  a_large_walker_pushes_a_crate_on_a_bridge();
  a_path_leads_over_the_ledge_of_a_map();
  return failures != 0;
}
