// A Tiled world from a reader, and its streamer.
#include "check.h"

static const char world_text[] =
    "{\"maps\":[{\"fileName\":\"gone.tmx\",\"x\":-32,\"y\":0,\"width\":32,\"height\":16}],"
    "\"patterns\":[{\"regexp\":\"r(.)_(.)\",\"multiplierX\":32}]}";
static const char room_text[] =
    "<map width='2' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1'/>"
    "<layer name='Walls' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>";

static sidle_bool read_file(void* user, const char* name, const void** content, uint64_t* size) {
  const char* text = strcmp(name, "w.world") == 0 ? world_text : room_text;
  (void)user;
  *content = text;
  *size = strlen(text);
  return strcmp(name, "gone.tmx") != 0;
}

static void levels_are_listed_and_loaded(const sidle_map_world* world) {
  sidle_world_level levels[3];
  uint32_t indices[2];
  CHECK(sidle_map_world_levels(world, levels, 3) == 3 && strcmp(levels[2].name, "r1_0.tmx") == 0);
  CHECK(levels[2].position.x == 32 && levels[2].max.x == 64 && levels[2].depth == 0);
  CHECK(sidle_map_world_neighbours(world, 1, indices, 2) == 2 && indices[0] == 0 && indices[1] == 2);
  CHECK(sidle_map_world_find(world, "R1_0.tmx", indices) && indices[0] == 2);
  CHECK(strcmp(sidle_map_world_file(world, 1), "gone.tmx") == 0 && sidle_map_world_file(world, 4) == NULL);
  CHECK(sidle_map_world_warning(world, 0) == NULL);
  CHECK_REFUSED(sidle_map_world_warning(NULL, 0), "null");
  CHECK_REFUSED(sidle_map_walk_warning(NULL, 0), "null");
  CHECK_REFUSED(sidle_map_world_load(world, 0), "no such file");
  CHECK_REFUSED(sidle_map_world_neighbours(world, 3, indices, 2), "no such level");

  sidle_map* map = sidle_map_world_load(world, 2);
  sidle_collider_def2 grid;
  CHECK(sidle_map_colliders(map, &grid, 1) == 1 && grid.position.x == 32);
  CHECK(strcmp(sidle_map_file(map, 0), "r1_0.tmx") == 0 && sidle_map_file(map, 1) == NULL);
  sidle_map_destroy(map);
}

static void levels_come_and_go(const sidle_map_world* world) {
  const sidle_stream_settings settings = {4, 0};
  sidle_level_streamer* streamer = sidle_level_streamer_create(world, &settings, NULL, 0);
  sidle_scene2* scene = sidle_scene2_create(NULL);
  sidle_streamed_level first;
  sidle_streamed_level level;
  sidle_vec2 point = {2, 8};
  CHECK(sidle_level_streamer_update(streamer, scene, &point, 1, 0, 0));
  CHECK(sidle_level_streamer_levels(streamer, SIDLE_LEVELS_FAILED, &level, 1) == 1 && strstr(level.error, "gone.tmx"));
  CHECK(sidle_level_streamer_levels(streamer, SIDLE_LEVELS_ADDED, &first, 1) == 1 && first.index == 1 && !first.error);
  CHECK(first.collider_count == 1 && sidle_scene2_contains(scene, first.colliders[0]));

  sidle_level_streamer* copy = sidle_level_streamer_copy(streamer);
  sidle_level_streamer* heir = sidle_level_streamer_create(world, &settings, &first, 1);
  point.x = 50;
  CHECK(sidle_level_streamer_update(heir, scene, &point, 1, 0, 0) && !sidle_scene2_contains(scene, first.colliders[0]));
  CHECK(sidle_level_streamer_levels(heir, SIDLE_LEVELS_REMOVED, &level, 1) == 1 && level.index == 1 && level.map);
  CHECK(sidle_level_streamer_levels(heir, SIDLE_LEVELS_LOADED, &level, 1) == 1 && level.index == 2);
  CHECK(sidle_level_streamer_levels(copy, SIDLE_LEVELS_LOADED, &level, 1) == 1 && level.index == 1);
  point.x = 1e38f;
  CHECK_REFUSED(sidle_level_streamer_update(heir, scene, &point, 1, 0, 0), "points");
  CHECK_REFUSED(sidle_level_streamer_update(NULL, scene, &point, 1, 0, 0), "null");
  sidle_level_streamer_destroy(heir);
  sidle_level_streamer_destroy(copy);
  sidle_level_streamer_destroy(streamer);
  sidle_scene2_destroy(scene);
}

int main(void) {
  const char* const folder[] = {"r1_0.tmx", "notes.txt", "r0_0.tmx"};
  sidle_map_options options;
  CHECK(sidle_map_options_init(&options));
  options.read_file = read_file;
  CHECK_REFUSED(sidle_load_world("w.world", &options, NULL, 0), "lists no folders");
  sidle_map_world* world = sidle_load_world("w.world", &options, folder, 3);
  levels_are_listed_and_loaded(world);
  levels_come_and_go(world);
  sidle_map_world_destroy(world);
  return failures;
}
