// Programs and bindings rely on where each field lies. These are the released places, with 64-bit pointers.
#include <stddef.h>

#include "check.h"

static void plain_structs_keep_their_size(void) {
  CHECK(sizeof(sidle_collider_id) == 8);
  CHECK(sizeof(sidle_character_id) == 8);
  CHECK(sizeof(sidle_vec2) == 8);
  CHECK(sizeof(sidle_vec3) == 12);
  CHECK(sizeof(sidle_rotation2) == 8);
  CHECK(sizeof(sidle_rotation3) == 16);
  CHECK(sizeof(sidle_pose2) == 16);
  CHECK(sizeof(sidle_pose3) == 28);
  CHECK(sizeof(sidle_shape2) == 32);
  CHECK(sizeof(sidle_shape3) == 32);
  CHECK(sizeof(sidle_cell) == 8);
  CHECK(sizeof(sidle_tile) == 16);
  CHECK(sizeof(sidle_surface2) == 40);
  CHECK(sizeof(sidle_surface3) == 32);
  CHECK(sizeof(sidle_touch2) == 64);
  CHECK(sizeof(sidle_contacts2) == 520);
  CHECK(sizeof(sidle_touch3) == 64);
  CHECK(sizeof(sidle_contacts3) == 520);
  CHECK(sizeof(sidle_party) == 32);
}

static void the_others_grow_only_at_their_end(void) {
  CHECK(offsetof(sidle_mesh_def, materials) == 32);
  CHECK(offsetof(sidle_height_field_def, materials) == 40);
  CHECK(offsetof(sidle_tile_shape, one_way) == 56);
  CHECK(offsetof(sidle_tile_kind, trigger) == 40);
  CHECK(offsetof(sidle_tile_grid_def, kind_count) == 40);
  CHECK(offsetof(sidle_world_options, user) == 16);
  CHECK(offsetof(sidle_collider_def2, reports_contacts) == 96);
  CHECK(offsetof(sidle_collider_def3, reports_contacts) == 116);
  CHECK(offsetof(sidle_filter, user) == 40);
  CHECK(offsetof(sidle_hit2, distance) == 68);
  CHECK(offsetof(sidle_contact2, normal) == 56);
  CHECK(offsetof(sidle_hit3, distance) == 68);
  CHECK(offsetof(sidle_contact3, normal) == 52);
  CHECK(offsetof(sidle_slide2, contacts) == 24);
  CHECK(offsetof(sidle_character_settings2, reports_contacts) == 68);
  CHECK(offsetof(sidle_character_state2, ground_velocity) == 60);
  CHECK(offsetof(sidle_input2, gravity_scale) == 44);
  CHECK(offsetof(sidle_step2, contacts) == 56);
  CHECK(offsetof(sidle_slide3, contacts) == 24);
  CHECK(offsetof(sidle_character_settings3, reports_contacts) == 68);
  CHECK(offsetof(sidle_character_state3, ground_velocity) == 76);
  CHECK(offsetof(sidle_input3, gravity_scale) == 56);
  CHECK(offsetof(sidle_step3, contacts) == 64);
  CHECK(offsetof(sidle_motor_settings, jump_buffer) == 40);
  CHECK(offsetof(sidle_motor, jumped) == 20);
  CHECK(offsetof(sidle_controls2, air_jump) == 16);
  CHECK(offsetof(sidle_controls3, air_jump) == 20);
  CHECK(offsetof(sidle_tick_options, user) == 16);
  CHECK(offsetof(sidle_character_entry2, previous_position) == 24);
  CHECK(offsetof(sidle_character_entry3, previous_position) == 24);
  CHECK(offsetof(sidle_ledge2, standing) == 68);
  CHECK(offsetof(sidle_position_search2, up) == 20);
  CHECK(offsetof(sidle_ledge3, standing) == 68);
  CHECK(offsetof(sidle_position_search3, up) == 24);
  CHECK(offsetof(sidle_contact_event, b) == 40);
  CHECK(offsetof(sidle_trigger_event, occupant) == 40);
  CHECK(offsetof(sidle_contact_pair2, normal) == 80);
  CHECK(offsetof(sidle_contact_pair3, normal) == 84);
  CHECK(offsetof(sidle_mesh_options, user) == 24);
  CHECK(offsetof(sidle_map_options, level) == 40);
  CHECK(offsetof(sidle_map_info, level) == 56);
  CHECK(offsetof(sidle_map_layer, grid) == 52);
  CHECK(offsetof(sidle_map_object, solid) == 60);
}

int main(void) {
  if (sizeof(void*) != 8) return 77;
  plain_structs_keep_their_size();
  the_others_grow_only_at_their_end();
  return failures != 0;
}
