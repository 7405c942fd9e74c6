// Slides a box up to a wall, in C.
#include <stdio.h>

#include <sidle/sidle.h>

int main(void) {
  sidle_world2* world = sidle_world2_create(NULL);
  sidle_collider_def2 wall;
  sidle_collider_def2_init(&wall);
  wall.shape = sidle_box2((sidle_vec2){1, 9});
  wall.position.x = 5;
  sidle_world2_add(world, &wall);

  sidle_slide2 slide;
  const sidle_pose2 start = sidle_pose2_at((sidle_vec2){0, 0});
  sidle_world2_move_and_slide(world, sidle_box2((sidle_vec2){1, 1}), start, (sidle_vec2){9, 0}, NULL, &slide);
  printf("slid to %.2f\n", slide.position.x);
  sidle_world2_destroy(world);
  return 0;
}
