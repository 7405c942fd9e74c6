/// @file
/// The C API: move and slide, a character's step, and the motor. None of them needs a scene.
#ifndef SIDLE_C_CHARACTER_H
#define SIDLE_C_CHARACTER_H

#include <sidle/c/base.h>
#include <sidle/c/queries.h>
#include <sidle/c/shapes.h>
#include <sidle/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a character stands on.
enum sidle_ground {
  SIDLE_GROUND_AIR = 0,    ///< Nothing.
  SIDLE_GROUND_STEEP = 1,  ///< A face that is too steep to stand on, so it slides.
  SIDLE_GROUND_GROUND = 2  ///< A walkable face, the edge of a step, or steep faces that hold it up between them.
};

/// What a surface is to whoever touches it.
enum sidle_side {
  SIDLE_SIDE_FLOOR = 0,   ///< It bears weight: walkable ground, or the edge of a step.
  SIDLE_SIDE_WALL = 1,    ///< Neither of the others. Without gravity, every surface is a wall.
  SIDLE_SIDE_CEILING = 2  ///< It is within 50 degrees of facing straight down.
};

/// The lengths of fixed arrays.
enum sidle_capacity {
  SIDLE_MAX_CONTACTS = 8  ///< The most that a move lists. The solver tests all surfaces, also those that do not fit.
};

/// A contact: a surface that a moving shape touches, in 2D.
typedef struct sidle_touch2 {
  sidle_surface2 surface;  ///< What it touches.
  sidle_vec2 point;        ///< On the collider, in world units.
  sidle_vec2 normal;       ///< Of length 1, pointing at the mover.
  float depth;             ///< World units that the mover must go along the normal to be free; 0 if it only touches.
  uint32_t side;           ///< A `sidle_side`.
  float closing_speed;     ///< In a step: how fast the two closed along the normal, in world units a second.
} sidle_touch2;

/// What a move touches at its end, and then what it hit on the way, in 2D.
typedef struct sidle_contacts2 {
  uint32_t count;                          ///< How many of `items` are in use.
  sidle_bool more;                         ///< Whether there were more contacts than these.
  sidle_touch2 items[SIDLE_MAX_CONTACTS];  ///< Floors, walls and ceilings together.
} sidle_contacts2;

/// The outcome of `sidle_world2_move_and_slide`.
typedef struct sidle_slide2 {
  sidle_vec2 position;       ///< Where the shape's centre ends, in world units.
  sidle_bool blocked;        ///< Whether it ran into anything, if only at the very end.
  sidle_bool crushed;        ///< It started in an overlap with no free space nearby.
  sidle_contacts2 contacts;  ///< What it touches there, and then what it hit on the way; each is a wall.
} sidle_slide2;

/// Moves a circle or an unrotated box by `motion` world units, losing only the parts that point into what it hits.
/// A shape that starts in an overlap is freed first. `filter` may be null.
sidle_bool sidle_world2_move_and_slide(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                       sidle_vec2 motion, const sidle_filter* filter, sidle_slide2* slide);

/// What a kind of character is like, in 2D.
typedef struct sidle_character_settings2 {
  float max_slope_degrees;  ///< The steepest slope that it stands on, from 0 to 89; by default 50.
  sidle_shape2 shape;       ///< A circle, or a box, which never rotates.
  float step_height;        ///< The highest edge that it walks up, in world units. `SIDLE_AUTO`: a sixth of its height.
  float snap_distance;      ///< The deepest drop that it stays on the ground over. `SIDLE_AUTO`: half its width.
  float gravity;            ///< Against `up`, in world units a second squared; by default 0, for a top-down game.
  uint32_t layer;           ///< Bits for what it is; by default 1.
  uint32_t mask;            ///< Bits for what blocks it; by default all.
  float corner_correction;  ///< How far it is nudged round a corner, in world units.
  sidle_bool keeps_ground_velocity;  ///< In a scene: it keeps a platform's velocity in the air; by default 1.
  sidle_bool reports_contacts;       ///< In a scene: whether its contacts are reported.
  float mass;  ///< In a scene: two that have one push each other. By default `SIDLE_AUTO`: none, so it is immovable.
} sidle_character_settings2;

/// Writes the defaults.
sidle_bool sidle_character_settings2_init(sidle_character_settings2* settings);

/// What a scene remembers of the platforms that a character in 2D has met. A game has no need to read or write it.
typedef struct sidle_ride2 {
  sidle_vec2 remainder;           ///< What rounding has taken from a rider's position, in world units.
  sidle_vec2 conveyor_velocity;   ///< The part of `ground_velocity` that is a conveyor's.
  sidle_collider_id crushers[4];  ///< The moving colliders that were pressed into it, and then null ids.
} sidle_ride2;

/// All that a character in 2D remembers from one step to the next. Copy it to save it; a game may write any field.
typedef struct sidle_character_state2 {
  sidle_vec2 position;                  ///< Of the shape's centre, in world units.
  sidle_vec2 velocity;                  ///< In world units a second. On ground it is horizontal.
  sidle_vec2 up;                        ///< Any direction, but for a box along an axis; by default -y.
  uint32_t ground;                      ///< A `sidle_ground`, as the last step left it.
  sidle_collider_id ground_collider;    ///< What it stands or slides on; null in the air.
  sidle_vec2 ground_normal;             ///< Of length 1 at the point of contact; zero in the air.
  float footing;                        ///< How far below the centre the last walkable face lay, in world units.
  sidle_character_id ground_character;  ///< In a scene, the character that it stands on, if it does.
  sidle_vec2 ground_velocity;           ///< In a scene, at which its ground carries it, in world units a second.
  sidle_vec2 slide_normal;              ///< Of the plane that the last step held `velocity` in, or zero.
  sidle_ride2 ride;                     ///< In a scene.
} sidle_character_state2;

/// Writes the defaults.
sidle_bool sidle_character_state2_init(sidle_character_state2* state);

/// What a character in 2D tries to do in one step.
typedef struct sidle_input2 {
  sidle_bool has_move;        ///< Whether `move` counts. If not, the character keeps its momentum.
  sidle_vec2 move;            ///< The velocity to steer at, in world units a second; its part along `up` is ignored.
  float jump;                 ///< On ground, an upward speed to leave it with, in world units a second.
  sidle_bool drop;            ///< Falls through the one-way platform underfoot.
  sidle_bool has_launch;      ///< Whether `launch` counts. If so, it overrules `move` and `jump`.
  sidle_vec2 launch;          ///< Replaces all of the velocity, as for a dash; in world units a second.
  sidle_vec2 displacement;    ///< Root motion, in world units. It never becomes velocity.
  float gravity_scale;        ///< Multiplies gravity in this step; by default 1.
  sidle_bool launch_is_jump;  ///< The step reports `launch` as a jump. A motor sets it.
  sidle_bool has_fly;  ///< Whether `fly` counts. If so, gravity does not act, and it overrules `move` and `jump`.
  sidle_vec2 fly;      ///< A velocity along every axis, in world units a second.
} sidle_input2;

/// Writes the defaults.
sidle_bool sidle_input2_init(sidle_input2* input);

/// What happened in one step, in 2D.
typedef struct sidle_step2 {
  sidle_vec2 motion;             ///< How far it got, in world units.
  float step_rise;               ///< World units gained on steps, or if negative lost on them, to smooth a camera.
  sidle_bool jumped;             ///< A jump began: `jump` acted, or a `launch` that is a jump.
  sidle_bool landed;             ///< It came to ground from the air or from a steep face.
  sidle_bool stepped_up;         ///< It climbed on the edge of a step.
  sidle_bool hit_ceiling;        ///< A ceiling ended its rise.
  sidle_bool crushed;            ///< It is in an overlap with no free space nearby.
  sidle_collider_id crushed_by;  ///< In a scene, the moving collider that crushes it, if one does.
  sidle_rotation2 carried_turn;  ///< In a scene, how its platform rotated, for the game to rotate it too.
  sidle_contacts2 contacts;      ///< What the character touches at the end, and then what it hit on the way.
  sidle_bool out_of_bounds;      ///< The outer limit held it, 2^20 radii from the origin.
  sidle_bool refused;            ///< In a scene: its move was too long, so it stayed where it was.
} sidle_step2;

/// Advances a character by `dt` seconds. It writes only `state` and, if that is not null, `step`.
/// It fails for a position beyond the outer limit, and for a move that is too long.
sidle_bool sidle_world2_step(const sidle_world2* world, const sidle_character_settings2* settings,
                             sidle_character_state2* state, const sidle_input2* input, float dt, sidle_step2* step);

/// A contact: a surface that a moving shape touches, in 3D.
typedef struct sidle_touch3 {
  sidle_surface3 surface;  ///< What it touches.
  sidle_vec3 point;        ///< On the collider, in world units.
  sidle_vec3 normal;       ///< Of length 1, pointing at the mover.
  float depth;             ///< World units that the mover must go along the normal to be free; 0 if it only touches.
  uint32_t side;           ///< A `sidle_side`.
  float closing_speed;     ///< In a step: how fast the two closed along the normal, in world units a second.
} sidle_touch3;

/// What a move touches at its end, and then what it hit on the way, in 3D.
typedef struct sidle_contacts3 {
  uint32_t count;                          ///< How many of `items` are in use.
  sidle_bool more;                         ///< Whether there were more contacts than these.
  sidle_touch3 items[SIDLE_MAX_CONTACTS];  ///< Floors, walls and ceilings together.
} sidle_contacts3;

/// The outcome of `sidle_world3_move_and_slide`.
typedef struct sidle_slide3 {
  sidle_vec3 position;       ///< Where the shape's centre ends, in world units.
  sidle_bool blocked;        ///< Whether it ran into anything, if only at the very end.
  sidle_bool crushed;        ///< It started in an overlap with no free space nearby.
  sidle_contacts3 contacts;  ///< What it touches there, and then what it hit on the way; each is a wall.
} sidle_slide3;

/// Moves a sphere or a capsule by `motion` world units, losing only the parts that point into what it hits.
/// A shape that starts in an overlap is freed first. `filter` may be null.
sidle_bool sidle_world3_move_and_slide(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                                       sidle_vec3 motion, const sidle_filter* filter, sidle_slide3* slide);

/// What a kind of character is like, in 3D.
typedef struct sidle_character_settings3 {
  float max_slope_degrees;  ///< The steepest slope that it stands on, from 0 to 89; by default 50.
  sidle_shape3 shape;       ///< A sphere, or a capsule, which stands along the character's `up`.
  float step_height;        ///< The highest edge that it walks up, in world units. `SIDLE_AUTO`: a sixth of its height.
  float snap_distance;      ///< The deepest drop that it stays on the ground over. `SIDLE_AUTO`: half its width.
  float gravity;            ///< Against `up`, in world units a second squared; by default 9.81. With 0 it flies.
  uint32_t layer;           ///< Bits for what it is; by default 1.
  uint32_t mask;            ///< Bits for what blocks it; by default all.
  float corner_correction;  ///< It acts in 2D alone.
  sidle_bool keeps_ground_velocity;  ///< In a scene: it keeps a platform's velocity in the air; by default 1.
  sidle_bool reports_contacts;       ///< In a scene: whether its contacts are reported.
  float mass;  ///< In a scene: two that have one push each other. By default `SIDLE_AUTO`: none, so it is immovable.
} sidle_character_settings3;

/// Writes the defaults.
sidle_bool sidle_character_settings3_init(sidle_character_settings3* settings);

/// What a scene remembers of the platforms that a character in 3D has met. A game has no need to read or write it.
typedef struct sidle_ride3 {
  sidle_vec3 remainder;           ///< What rounding has taken from a rider's position, in world units.
  sidle_vec3 conveyor_velocity;   ///< The part of `ground_velocity` that is a conveyor's.
  sidle_collider_id crushers[4];  ///< The moving colliders that were pressed into it, and then null ids.
} sidle_ride3;

/// All that a character in 3D remembers from one step to the next. Copy it to save it; a game may write any field.
typedef struct sidle_character_state3 {
  sidle_vec3 position;                  ///< Of the shape's centre, in world units.
  sidle_vec3 velocity;                  ///< In world units a second. On ground it is horizontal.
  sidle_vec3 up;                        ///< Any direction; by default +y.
  uint32_t ground;                      ///< A `sidle_ground`, as the last step left it.
  sidle_collider_id ground_collider;    ///< What it stands or slides on; null in the air.
  sidle_vec3 ground_normal;             ///< Of length 1 at the point of contact; zero in the air.
  float footing;                        ///< How far below the centre the last walkable face lay, in world units.
  sidle_character_id ground_character;  ///< In a scene, the character that it stands on, if it does.
  sidle_vec3 ground_velocity;           ///< In a scene, at which its ground carries it, in world units a second.
  sidle_vec3 slide_normal;              ///< Of the plane that the last step held `velocity` in, or zero.
  sidle_ride3 ride;                     ///< In a scene.
} sidle_character_state3;

/// Writes the defaults.
sidle_bool sidle_character_state3_init(sidle_character_state3* state);

/// What a character in 3D tries to do in one step.
typedef struct sidle_input3 {
  sidle_bool has_move;        ///< Whether `move` counts. If not, the character keeps its momentum.
  sidle_vec3 move;            ///< The velocity to steer at, in world units a second; its part along `up` is ignored.
  float jump;                 ///< On ground, an upward speed to leave it with, in world units a second.
  sidle_bool drop;            ///< Falls through the one-way platform underfoot.
  sidle_bool has_launch;      ///< Whether `launch` counts. If so, it overrules `move` and `jump`.
  sidle_vec3 launch;          ///< Replaces all of the velocity, as for a dash; in world units a second.
  sidle_vec3 displacement;    ///< Root motion, in world units. It never becomes velocity.
  float gravity_scale;        ///< Multiplies gravity in this step; by default 1.
  sidle_bool launch_is_jump;  ///< The step reports `launch` as a jump. A motor sets it.
  sidle_bool has_fly;  ///< Whether `fly` counts. If so, gravity does not act, and it overrules `move` and `jump`.
  sidle_vec3 fly;      ///< A velocity along every axis, in world units a second.
} sidle_input3;

/// Writes the defaults.
sidle_bool sidle_input3_init(sidle_input3* input);

/// What happened in one step, in 3D.
typedef struct sidle_step3 {
  sidle_vec3 motion;             ///< How far it got, in world units.
  float step_rise;               ///< World units gained on steps, or if negative lost on them, to smooth a camera.
  sidle_bool jumped;             ///< A jump began: `jump` acted, or a `launch` that is a jump.
  sidle_bool landed;             ///< It came to ground from the air or from a steep face.
  sidle_bool stepped_up;         ///< It climbed on the edge of a step.
  sidle_bool hit_ceiling;        ///< A ceiling ended its rise.
  sidle_bool crushed;            ///< It is in an overlap with no free space nearby.
  sidle_collider_id crushed_by;  ///< In a scene, the moving collider that crushes it, if one does.
  sidle_rotation3 carried_turn;  ///< In a scene, how its platform rotated, for the game to rotate it too.
  sidle_contacts3 contacts;      ///< What the character touches at the end, and then what it hit on the way.
  sidle_bool out_of_bounds;      ///< The outer limit held it, 2^20 radii from the origin.
  sidle_bool refused;            ///< In a scene: its move was too long, so it stayed where it was.
} sidle_step3;

/// Advances a character by `dt` seconds. It writes only `state` and, if that is not null, `step`.
/// It fails for a position beyond the outer limit, and for a move that is too long.
sidle_bool sidle_world3_step(const sidle_world3* world, const sidle_character_settings3* settings,
                             sidle_character_state3* state, const sidle_input3* input, float dt, sidle_step3* step);

/// The layer bits that a motor knows by default.
enum sidle_motor_layer {
  SIDLE_LADDER_LAYER = 0x10000000,  ///< A trigger or a tile on it is a ladder.
  SIDLE_WATER_LAYER = 0x20000000    ///< A trigger or a tile on it is water.
};

/// What a motor makes its character do.
enum sidle_motor_mode {
  SIDLE_MODE_WALK = 0,        ///< It stands, walks, runs, jumps or falls.
  SIDLE_MODE_CLIMB = 1,       ///< It is on a ladder.
  SIDLE_MODE_SWIM = 2,        ///< It swims or floats.
  SIDLE_MODE_WALL_SLIDE = 3,  ///< It slides down a wall.
  SIDLE_MODE_HANG = 4,        ///< It hangs from a ledge.
  SIDLE_MODE_MANTLE = 5       ///< It pulls itself onto a ledge.
};

/// How a kind of character handles. Accelerations are in world units a second squared.
/// Each field that names `SIDLE_AUTO` is that by default.
typedef struct sidle_motor_settings {
  float speed;              ///< With the stick tilted fully, in world units a second; by default 4.
  float jump_height;        ///< With the button held, in world units; by default 1. With 0 it never jumps.
  float acceleration;       ///< Towards what the stick asks for. `SIDLE_AUTO`: to full speed in 0.1 s.
  float friction;           ///< While the stick asks for less speed. `SIDLE_AUTO`: to rest in 0.08 s.
  float air_acceleration;   ///< Off the ground. `SIDLE_AUTO`: to full speed in 0.2 s.
  float air_friction;       ///< Off the ground. `SIDLE_AUTO`: to rest in 0.5 s.
  float min_jump_height;    ///< Of a tap, in world units. `SIDLE_AUTO`: a third of `jump_height`.
  float terminal_speed;     ///< Of a fall, in world units a second. `SIDLE_AUTO`: three times that of a run or a jump.
  float coyote_time;        ///< For how many seconds after walking off an edge it may still jump; by default 0.1.
  float jump_buffer;        ///< For how many seconds a press in the air waits for the landing; by default 0.1.
  float run_speed;          ///< While `run` is held. `SIDLE_AUTO`: 1.75 times `speed`.
  float climb_speed;        ///< On a ladder, along a ledge and onto it. `SIDLE_AUTO`: 0.6 times `speed`.
  float swim_speed;         ///< In water. `SIDLE_AUTO`: half of `speed`.
  float swim_acceleration;  ///< It also brakes a plunge. `SIDLE_AUTO`: twice gravity.
  float float_speed;        ///< At which it rises in water by itself. `SIDLE_AUTO`: half of `swim_speed`.
  float wall_slide_speed;   ///< Of a fall while the stick pushes at a wall. `SIDLE_AUTO`: no wall slide.
  float wall_jump_speed;    ///< Away from the wall. `SIDLE_AUTO`: no wall jump.
  sidle_bool grabs_ledges;  ///< Whether it hangs from ledges and mantles onto them.
  uint32_t ladder_layers;   ///< Bits for what it climbs; by default `SIDLE_LADDER_LAYER`.
  uint32_t water_layers;    ///< Bits for what it swims in; by default `SIDLE_WATER_LAYER`.
} sidle_motor_settings;

/// Writes the defaults.
sidle_bool sidle_motor_settings_init(sidle_motor_settings* settings);

/// All that a motor remembers. Copy it along with the character's state to save it.
typedef struct sidle_motor {
  float coyote_left;           ///< In seconds.
  float buffer_left;           ///< In seconds.
  float rise_speed;            ///< In world units a second, of a jump that letting go would cut short; otherwise 0.
  sidle_bool was_held;         ///< The jump button, in the last call.
  sidle_bool jumped;           ///< The last call began a jump.
  uint32_t mode;               ///< A `sidle_motor_mode`, as the last call chose it.
  sidle_collider_id collider;  ///< The ladder, water, wall or ledge of that mode.
  sidle_vec3 wall_normal;      ///< Of the wall that it is at in that mode, or zero. In 2D, z is 0.
  float regrab_left;           ///< Seconds until it takes hold again, after letting go.
  sidle_vec3 fly_velocity;     ///< The velocity that it gave on a ladder or a ledge, in world units a second.
  float mantle_rise;           ///< World units that a mantle has still to go up.
  float mantle_advance;        ///< World units that it then has to go forwards.
} sidle_motor;

/// Writes the defaults.
sidle_bool sidle_motor_init(sidle_motor* motor);

/// What the player does, in 2D.
typedef struct sidle_controls2 {
  sidle_vec2 stick;     ///< A direction in the world, whose length is the share of the speed, up to 1.
  sidle_bool jump;      ///< Whether the button is down. Each jump needs a new press.
  sidle_bool air_jump;  ///< Lets a press jump while not on ground. Such a jump comes as the input's `launch`.
  sidle_bool drop;      ///< Falls through the one-way platform underfoot. No jump begins meanwhile.
  sidle_bool run;       ///< Steers at `run_speed` in place of `speed`.
} sidle_controls2;

/// Writes the defaults.
sidle_bool sidle_controls2_init(sidle_controls2* controls);

/// Writes the input for the character's next step or tick, which must last the same `dt` seconds.
sidle_bool sidle_drive2(const sidle_motor_settings* settings, sidle_motor* motor,
                        const sidle_character_settings2* character, const sidle_character_state2* state,
                        const sidle_controls2* controls, float dt, sidle_input2* input);
/// The same with ladders, water, walls and ledges, which it looks for in `world`.
sidle_bool sidle_world2_drive(const sidle_world2* world, const sidle_motor_settings* settings, sidle_motor* motor,
                              const sidle_character_settings2* character, const sidle_character_state2* state,
                              const sidle_controls2* controls, float dt, sidle_input2* input);

/// What the player does, in 3D.
typedef struct sidle_controls3 {
  sidle_vec3 stick;     ///< A direction in the world, whose length is the share of the speed, up to 1.
  sidle_bool jump;      ///< Whether the button is down. Each jump needs a new press.
  sidle_bool air_jump;  ///< Lets a press jump while not on ground. Such a jump comes as the input's `launch`.
  sidle_bool drop;      ///< Falls through the one-way platform underfoot. No jump begins meanwhile.
  sidle_bool run;       ///< Steers at `run_speed` in place of `speed`.
} sidle_controls3;

/// Writes the defaults.
sidle_bool sidle_controls3_init(sidle_controls3* controls);

/// Writes the input for the character's next step or tick, which must last the same `dt` seconds.
sidle_bool sidle_drive3(const sidle_motor_settings* settings, sidle_motor* motor,
                        const sidle_character_settings3* character, const sidle_character_state3* state,
                        const sidle_controls3* controls, float dt, sidle_input3* input);
/// The same with ladders, water, walls and ledges, which it looks for in `world`.
sidle_bool sidle_world3_drive(const sidle_world3* world, const sidle_motor_settings* settings, sidle_motor* motor,
                              const sidle_character_settings3* character, const sidle_character_state3* state,
                              const sidle_controls3* controls, float dt, sidle_input3* input);

#ifdef __cplusplus
}
#endif

#endif
