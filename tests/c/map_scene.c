// A map with zones in a scene, and its typed properties.
#include "check.h"

static const char map_text[] =
    "<map width='3' height='2' tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'/>"
    "<layer name='Walls' width='3' height='2'><data encoding='csv'>0,0,0,1,1,1</data></layer>"
    "<layer name='Lava' width='3' height='2'><data encoding='csv'>1,0,0,0,0,0</data></layer>"
    "<objectgroup name='Things'><object id='4' type='pit' x='32' y='0' width='16' height='16'/>"
    "<object id='5' x='2' y='3'><polyline points='0,0 10,0'/></object>"
    "<object id='6' name='guard'><properties><property name='route' type='object' value='5'/>"
    "<property name='angry' type='bool' value='true'/><property name='says' type='list'><item value='Halt, you'/>"
    "<item value='Go'/></property></properties></object></objectgroup></map>";

static void a_map_is_added_and_removed_whole(const sidle_map* map) {
  sidle_collider_def2 zones[2];
  CHECK(sidle_map_zones(map, zones, 2) == 2 && zones[1].layer == SIDLE_PIT_LAYER && zones[1].floor == 1);
  sidle_scene2* scene = sidle_scene2_create(NULL);
  const uint64_t empty = sidle_scene2_hash(scene);
  sidle_collider_id ids[3];
  CHECK(sidle_scene2_add_map(scene, map, ids, 2) == 3 && sidle_scene2_hash(scene) == empty);
  CHECK(sidle_scene2_add_map(scene, map, ids, 3) == 3);
  CHECK(sidle_scene2_layer_of(scene, ids[0], 1) == 1 && sidle_scene2_layer_of(scene, ids[1], 1) == SIDLE_HAZARD_LAYER);

  sidle_map_source source = {0};
  CHECK(sidle_map_find_source(map, ids, 3, ids[1], &source) && source.layer == 1 && !source.has_object);
  CHECK(sidle_map_find_source(map, ids, 3, ids[2], &source) && source.layer == 2 && source.has_object);
  CHECK(!sidle_map_find_source(map, ids, 2, ids[2], &source));

  CHECK(sidle_scene2_remove_map(scene, ids, 3) && !sidle_scene2_contains(scene, ids[2]));
  CHECK(sidle_scene2_layer_of(scene, ids[1], 1) == 0);
  CHECK_REFUSED(sidle_scene2_add_map(scene, NULL, ids, 3), "the map is null");
  CHECK_REFUSED(sidle_scene2_add_map(scene, map, NULL, 3), "an array is null");
  CHECK_REFUSED(sidle_scene2_remove_map(NULL, ids, 3), "the handle is null");
  sidle_scene2_destroy(scene);
}

static void properties_are_read_as_what_they_are(const sidle_map* map) {
  sidle_map_object guard = {0};
  CHECK(sidle_map_find_object_with_id(map, "6", &guard) && guard.index == 2);
  sidle_bool is_angry = 0;
  CHECK(sidle_property_flag(sidle_map_object_property(map, 2, "angry"), &is_angry) && is_angry);
  CHECK(!sidle_property_flag("maybe", &is_angry) && !sidle_property_flag(NULL, &is_angry));
  const char* says[2] = {"", ""};
  CHECK(sidle_map_object_list(map, 2, "says", says, 2) == 2 && strcmp(says[0], "Halt, you") == 0);
  sidle_map_reference route = {0};
  CHECK(sidle_map_object_references(map, 2, "route", &route, 1) == 1 && route.has_object && route.object == 1);
  sidle_vec2 points[2] = {{0, 0}, {0, 0}};
  CHECK(sidle_map_object_points(map, 2, "route", points, 2) == 2 && points[1].x == 12 && points[1].y == 3);
  CHECK(sidle_map_object_path(map, 0, points, 2) == 1 && points[0].x == 40);
  CHECK_REFUSED(sidle_map_object_path(map, 3, points, 2), "the index is too high");
  CHECK_REFUSED(sidle_map_object_list(map, 2, NULL, says, 2), "the name is null");
}

int main(void) {
  sidle_map* map = sidle_parse_map(map_text, sizeof map_text - 1, "map.tmx", NULL);
  CHECK(map);
  a_map_is_added_and_removed_whole(map);
  properties_are_read_as_what_they_are(map);
  sidle_map_destroy(map);
  return failures != 0;
}
