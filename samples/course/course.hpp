// First person on slopes and stairs: a capsule in a scene, driven by a motor that also runs, climbs and swims.
#pragma once

#include <optional>

#include <sidle/sidle.hpp>

#include "course/course_level.hpp"

namespace sidle::samples::course {

constexpr Capsule3 body = {.radius = 0.35f, .height = 1.8f};
constexpr float sight = 50;  ///< How far `looked_at` sees.

struct Command {
  Vec2 stick = {};  ///< x to the right, y backwards.
  Vec2 look = {};   ///< In radians: x to the right, y up.
  bool jump = false;
  bool run = false;
};

class Game {
 public:
  CharacterSettings3 character = {.shape = body,
                                  .max_slope_degrees = 60,
                                  .step_height = 0.3f,
                                  .snap_distance = 0.3f,
                                  .gravity = 9.81f,
                                  .layer = player_layer,
                                  .mask = world_layer};
  MotorSettings motor_settings = {.speed = 4,
                                  .jump_height = 0.7f,
                                  .acceleration = 40.f,
                                  .min_jump_height = 0.6f,
                                  .run_speed = 7.f,
                                  .climb_speed = 2.4f,
                                  .swim_speed = 2.f,
                                  .grabs_ledges = true};

  Game();

  void tick(const Command& command, float dt);
  void respawn();
  /// Stands the player on a point, looking level along -z.
  void place(Vec3 feet);

  const Scene3& scene() const { return scene_; }
  CharacterId player() const { return player_; }
  const CharacterState3& state() const { return scene_.state(player_); }
  MotorMode mode() const { return scene_.motor(player_).value_or(Motor{}).mode; }
  /// As seen from above, in metres a second.
  float horizontal_speed() const { return horizontal_speed_; }

  Vec3 eye() const;
  float yaw() const { return yaw_; }
  float pitch() const { return pitch_; }
  /// The part of the level in the middle of the view.
  std::optional<Hit3> looked_at() const;

 private:
  Rotation3 gaze() const;

  Scene3 scene_;
  CharacterId player_;
  float yaw_ = 0;
  float pitch_ = 0;
  float horizontal_speed_ = 0;
  float eye_lag_ = 0;  // the height of steps that the body has taken and the eye has not
};

}  // namespace sidle::samples::course
