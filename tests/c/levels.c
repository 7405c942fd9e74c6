// Meshes and maps from files.
#include "check.h"

static const char floor_file[] = "../install/game/floor.obj";
static const char map_text[] =
    "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'>"
    "<properties><property name='music' value='drums'/></properties>"
    "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>"
    "<layer name='Rock' width='3' height='2'><data encoding='csv'>0,0,0,1,1,1</data></layer>"
    "<objectgroup name='Things'><object id='1' name='spawn' x='4' y='4'><point/></object>"
    "<object id='2' name='exit' type='door' x='32' y='0'><polygon points='0,0 16,0 16,8 0,8'/>"
    "<properties><property name='to' value='cellar'/></properties></object></objectgroup></map>";

static sidle_bool refuse_all(void* user, const char* name) {
  *(int*)user += name != NULL;
  return 0;
}

static int floor_is_hit(const sidle_mesh_options* options, float y) {
  sidle_geometry3* mesh = sidle_load_mesh(floor_file, options);
  CHECK(mesh);
  sidle_world3* world = sidle_world3_create(NULL);
  const sidle_collider_def3 def = collider3(sidle_geometry3_shape(mesh), vec3(0, 0, 0));
  sidle_world3_add(world, &def);
  sidle_hit3 hit = {0};
  const int is_hit = sidle_world3_raycast(world, vec3(0, 9, 0), vec3(0, -9, 0), NULL, &hit) && is_near(hit.point.y, y);
  sidle_world3_destroy(world);
  sidle_geometry3_destroy(mesh);
  return is_hit;
}

static void a_mesh_is_scaled_and_chosen_by_name(void) {
  int questions = 0;
  sidle_mesh_options options;
  sidle_mesh_options_init(&options);
  options.scale = 3;
  CHECK(floor_is_hit(NULL, 2) && floor_is_hit(&options, 6));
  options.collides = refuse_all;
  options.user = &questions;
  CHECK_REFUSED(sidle_load_mesh(floor_file, &options), "leaves no triangles");
  CHECK(questions > 0);
}

// A triangle whose bytes are in another file.
static const char gltf_text[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"../a.bin\"}],"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"bufferViews\": [{\"buffer\": 0, "
    "\"byteLength\": 9}], \"accessors\": [{\"bufferView\": 0, \"componentType\": 5121, \"count\": 3, \"type\": "
    "\"VEC3\"}]}";

static sidle_bool read_buffer(void* user, const char* name, const void** content, uint64_t* size) {
  *content = user;
  *size = 9;
  return strcmp(name, "pack/a.bin") == 0;
}

static void a_mesh_comes_from_memory_and_from_a_reader(void) {
  char corners[] = "AAABAAABA";
  sidle_mesh_options options;
  sidle_mesh_options_init(&options);
  options.origin_y = 1.5;
  CHECK(floor_is_hit(&options, 0.5f));
  options.read_file = read_buffer;
  options.user = corners;
  CHECK_REFUSED(sidle_load_mesh(floor_file, &options), "there is no such file");
  CHECK_REFUSED(sidle_parse_mesh(gltf_text, strlen(gltf_text), "pack/maps/a.gltf", &options), "`root` option");
  options.root = "pack";
  sidle_geometry3* mesh = sidle_parse_mesh(gltf_text, strlen(gltf_text), "pack/maps/a.gltf", &options);
  CHECK(mesh);
  sidle_geometry3_destroy(mesh);
  options.user = NULL;
  CHECK_REFUSED(sidle_parse_mesh(gltf_text, strlen(gltf_text), "pack/maps/a.gltf", &options), "null for the content");
}

static sidle_bool supply_a_map(void* user, const char* name, const void** content, uint64_t* size) {
  static const char project[] =
      "{\"defs\": {}, \"levels\": [{\"identifier\": \"A\", \"pxWid\": 16, \"pxHei\": 8, \"layerInstances\": ["
      "{\"__identifier\": \"Art\", \"__type\": \"Tiles\", \"__cWid\": 2, \"__cHei\": 1, \"__gridSize\": 8,"
      "\"gridTiles\": [{\"px\": [8, 0], \"t\": 4}]}]}]}";
  ++*(int*)user;
  *content = project;
  *size = strlen(project);
  return strcmp(name, "packed/a.ldtk") == 0;
}

static void a_map_comes_from_a_callback(void) {
  int calls = 0;
  sidle_map_options options;
  sidle_map_options_init(&options);
  options.read_file = supply_a_map;
  options.user = &calls;
  sidle_map* map = sidle_load_map("packed/a.ldtk", &options);
  sidle_drawn_tile drawn = {0};
  CHECK(calls == 1 && sidle_map_layer_drawn_tiles(map, 0, &drawn, 1) == 1 && drawn.position.x == 8 &&
        drawn.tile.id == 5);
  sidle_map_destroy(map);
  options.project = "game.tiled-project";
  CHECK_REFUSED(sidle_parse_map(map_text, strlen(map_text), "made.tmx", &options), "game.tiled-project");
}

static void a_map_has_colliders_layers_and_objects(void) {
  const char* const solid[] = {"rock"};
  sidle_map_options options;
  sidle_map_options_init(&options);
  options.solid_layers = solid;
  options.solid_layer_count = 1;
  sidle_map* map = sidle_parse_map(map_text, strlen(map_text), "made.tmx", &options);
  sidle_map_info info = {0};
  CHECK(sidle_map_get_info(map, &info) && info.width == 3 && info.max.x == 48 && info.max.y == 32);
  if (!map) return;
  CHECK(strcmp(sidle_map_property(map, "music"), "drums") == 0 && !sidle_map_property(map, "light"));

  sidle_map_layer layer = {0};
  CHECK(sidle_map_layers(map, NULL, 0) == 2 && sidle_map_find_layer(map, "ROCK", &layer) && layer.has_grid);
  CHECK(sidle_map_layer_tile(map, layer.index, (sidle_cell){1, 1}).id == 1);
  sidle_map_object door = {0};
  CHECK(sidle_map_objects(map, NULL, 0) == 2 && !sidle_map_find_object(map, "nobody", &door));
  CHECK(sidle_map_find_object(map, "exit", &door) && door.index == 1 && door.centre.x == 40);
  CHECK(strcmp(door.type, "door") == 0 && strcmp(sidle_map_object_property(map, door.index, "to"), "cellar") == 0);
  CHECK_REFUSED(sidle_map_object_property(map, 2, "to"), "index");

  sidle_world2* world = sidle_world2_create(NULL);
  sidle_collider_def2 def;
  CHECK(sidle_map_colliders(map, &def, 1) == 1 && sidle_world2_add(world, &def).generation);
  CHECK(sidle_map_object_shapes(map, door.index, &def, 1) == 1 && sidle_world2_add(world, &def).generation);
  sidle_geometry2_destroy((sidle_geometry2*)def.shape.geometry);  // a language without const can do this
  CHECK(strstr(sidle_last_error(), "belongs to a map"));
  sidle_map_destroy(map);
  sidle_hit2 hits[2];
  CHECK(sidle_world2_raycast_all(world, vec2(40, -10), vec2(0, 40), NULL, hits, 2) == 2);
  CHECK(is_near(hits[0].point.y, 0) && is_near(hits[1].point.y, 16) && hits[1].surface.cell.x == 2);
  sidle_world2_destroy(world);
}

static void numbers_and_levels_are_read(void) {
  float number = 7;
  CHECK(!sidle_property_number("2.5 m", &number) && !sidle_property_number(NULL, &number) && number == 7);
  CHECK(sidle_property_number("2.5", &number) && number == 2.5f);
  sidle_map* map = sidle_load_map("../bits/levels/cave.ldtk", NULL);
  sidle_map_info info = {0};
  CHECK(sidle_map_get_info(map, &info) && strcmp(sidle_map_level(map, 0), info.level) == 0 && !sidle_map_level(map, 9));
  sidle_map_destroy(map);
}

static void errors_name_the_file(void) {
  CHECK_REFUSED(sidle_load_mesh("nowhere.obj", NULL), "nowhere.obj");
  CHECK_REFUSED(sidle_load_map("h\xc3\xb6hle.tmx", NULL), "h\xc3\xb6hle.tmx");
  CHECK_REFUSED(sidle_parse_map(map_text, 90, "cut.tmx", NULL), "cut.tmx");
  CHECK_REFUSED(sidle_load_map(NULL, NULL), "the path is null");
  CHECK_REFUSED(sidle_map_colliders(NULL, NULL, 0), "the map is null");
}

int main(void) {
  a_mesh_is_scaled_and_chosen_by_name();
  a_mesh_comes_from_memory_and_from_a_reader();
  a_map_has_colliders_layers_and_objects();
  a_map_comes_from_a_callback();
  numbers_and_levels_are_read();
  errors_name_the_file();
  return failures != 0;
}
