// The art of a map, and isometric maps.
#include "check.h"

static const char map_text[] =
    "<map orientation='isometric' width='2' height='2' tilewidth='32' tileheight='16'>"
    "<tileset firstgid='1' name='rock' tilewidth='32' tileheight='48' margin='1' spacing='2'>"
    "<image source='../art/rock.png' width='68' height='50' trans='ff00ff'/>"
    "<tile id='1' type='crate'><properties><property name='weight' value='3'/></properties></tile></tileset>"
    "<layer name='Rock' width='2' height='2' opacity='0.5'><data encoding='csv'>0,2,1,0</data></layer>"
    "<objectgroup name='Things'><object id='1' gid='1' x='16' y='16'/><object id='2'/></objectgroup></map>";

static int is_at(sidle_vec2 v, float x, float y) { return is_near(v.x, x) && is_near(v.y, y); }

static void a_tileset_has_its_sheet_and_its_tiles_properties(const sidle_map* map) {
  sidle_tileset tileset;
  CHECK(sidle_map_tilesets(map, &tileset, 1) == 1);
  CHECK(strcmp(tileset.name, "rock") == 0 && strcmp(tileset.image.path, "art/rock.png") == 0);
  CHECK(tileset.columns == 2 && tileset.image.has_transparent && tileset.image.transparent == 0xFF00FF);
  sidle_tile_info info;
  CHECK(sidle_map_tile_info(map, 0, 2, &info) && strcmp(info.type, "crate") == 0 && !info.has_colour);
  CHECK(strcmp(sidle_map_tile_property(map, 0, 2, "weight"), "3") == 0);
  CHECK(!sidle_map_tile_property(map, 0, 1, "weight"));
  CHECK_REFUSED(sidle_map_tile_info(map, 2, 1, &info), "the index is too high");
  CHECK_REFUSED(sidle_map_tilesets(NULL, NULL, 0), "the map is null");
}

static void sprites_stand_on_the_screen(const sidle_map* map) {
  sidle_sprite sprites[2];
  CHECK(sidle_map_layer_sprites(map, 0, NULL, 0) == 2 && sidle_map_layer_sprites(map, 0, sprites, 2) == 2);
  // The diamond of cell (1, 0) reaches from (32, 8) to (64, 24), and is drawn after the one on its left.
  const sidle_sprite* crate = &sprites[1];
  CHECK(crate->tile.id == 2 && is_at(crate->source_min, 35, 1) && is_at(crate->source_max, 67, 49));
  CHECK(is_at(crate->corners[0], 32, -24) && is_at(crate->corners[2], 64, 24) && is_near(crate->opacity, 0.5f));
  CHECK(sidle_map_object_sprite(map, 0, sprites) && is_at(sprites[0].centre, 32, 16 - 24));
  CHECK(!sidle_map_object_sprite(map, 1, sprites));
  CHECK_REFUSED(sidle_map_layer_sprites(map, 0, NULL, 1), "an array is null");
}

static void points_go_to_the_screen_and_back(const sidle_map* map) {
  sidle_isometric view;
  CHECK(sidle_map_isometric(map, &view));
  CHECK(is_at(sidle_isometric_to_screen(&view, vec2(16, 0)), 48, 8));
  CHECK(is_at(sidle_isometric_from_screen(&view, vec2(48, 8)), 16, 0));
  CHECK(is_at(sidle_isometric_direction_to_screen(&view, vec2(0, 2)), -2, 1));
  CHECK(is_at(sidle_isometric_direction_from_screen(&view, vec2(-2, 1)), 0, 2));
  view.tile_size.y = 0;
  CHECK_REFUSED(is_at(sidle_isometric_to_screen(&view, vec2(16, 0)), 48, 8), "tile_size must be above 0");
}

int main(void) {
  sidle_map* map = sidle_parse_map(map_text, sizeof map_text - 1, "maps/town.tmx", NULL);
  CHECK(map);
  a_tileset_has_its_sheet_and_its_tiles_properties(map);
  sprites_stand_on_the_screen(map);
  points_go_to_the_screen_and_back(map);
  sidle_map_destroy(map);
  return failures != 0;
}
