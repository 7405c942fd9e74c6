// Programs and bindings rely on where each field lies. These are the released sizes, with 64-bit pointers.
#include <stddef.h>

#include "check.h"

/// The struct has `size` bytes, and `last` ends where it does: a later field could otherwise fall into its padding.
#define CHECK_ENDS(type, last, size) \
  CHECK(sizeof(type) == (size) && offsetof(type, last) + sizeof(((type*)NULL)->last) == (size))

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
  CHECK(sizeof(sidle_surface2) == 48);
  CHECK(sizeof(sidle_surface3) == 48);
  CHECK(sizeof(sidle_touch2) == 88);
  CHECK(sizeof(sidle_contacts2) == 712);
  CHECK(sizeof(sidle_touch3) == 96);
  CHECK(sizeof(sidle_contacts3) == 776);
  CHECK(sizeof(sidle_party) == 40);
}

static void the_others_grow_only_at_their_end(void) {
  CHECK_ENDS(sidle_mesh_def, materials, 40);
  CHECK_ENDS(sidle_height_field_def, materials, 48);
  CHECK_ENDS(sidle_tile_shape, one_way, 64);
  CHECK_ENDS(sidle_tile_kind, padding, 48);
  CHECK_ENDS(sidle_tile_grid_def, padding, 48);
  CHECK_ENDS(sidle_world_options, user, 24);
  CHECK_ENDS(sidle_collider_def2, padding, 104);
  CHECK_ENDS(sidle_collider_def3, reports_contacts, 120);
  CHECK_ENDS(sidle_filter, user, 48);
  CHECK_ENDS(sidle_hit2, distance, 80);
  CHECK_ENDS(sidle_contact2, normal, 72);
  CHECK_ENDS(sidle_hit3, distance, 88);
  CHECK_ENDS(sidle_contact3, normal, 80);
  CHECK_ENDS(sidle_slide2, contacts, 736);
  CHECK_ENDS(sidle_character_settings2, reports_contacts, 72);
  CHECK_ENDS(sidle_character_state2, reserved, 100);
  CHECK_ENDS(sidle_input2, gravity_scale, 48);
  CHECK_ENDS(sidle_step2, contacts, 768);
  CHECK_ENDS(sidle_slide3, contacts, 800);
  CHECK_ENDS(sidle_character_settings3, reports_contacts, 72);
  CHECK_ENDS(sidle_character_state3, reserved, 120);
  CHECK_ENDS(sidle_input3, gravity_scale, 60);
  CHECK_ENDS(sidle_step3, contacts, 840);
  CHECK_ENDS(sidle_motor_settings, jump_buffer, 44);
  CHECK_ENDS(sidle_motor, reserved, 40);
  CHECK_ENDS(sidle_controls2, drop, 24);
  CHECK_ENDS(sidle_controls3, drop, 28);
  CHECK_ENDS(sidle_tick_options, user, 24);
  CHECK_ENDS(sidle_character_entry2, previous_position, 32);
  CHECK_ENDS(sidle_character_entry3, padding, 40);
  CHECK_ENDS(sidle_ledge2, padding, 88);
  CHECK_ENDS(sidle_position_search2, up, 28);
  CHECK_ENDS(sidle_ledge3, standing, 96);
  CHECK_ENDS(sidle_position_search3, up, 36);
  CHECK_ENDS(sidle_contact_event, b, 88);
  CHECK_ENDS(sidle_trigger_event, occupant, 88);
  CHECK_ENDS(sidle_contact_pair2, normal, 104);
  CHECK_ENDS(sidle_contact_pair3, normal, 112);
  CHECK_ENDS(sidle_mesh_options, user, 32);
  CHECK_ENDS(sidle_map_options, level, 48);
  CHECK_ENDS(sidle_map_info, level, 64);
  CHECK_ENDS(sidle_map_layer, grid, 56);
  CHECK_ENDS(sidle_map_object, solid, 64);
}

int main(void) {
  if (sizeof(void*) != 8) return 77;
  CHECK(sidle_version() == SIDLE_VERSION);
  plain_structs_keep_their_size();
  the_others_grow_only_at_their_end();
  return failures != 0;
}
