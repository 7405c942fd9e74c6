#include "course/course.hpp"

#include <algorithm>

namespace sidle::samples::course {
namespace {

constexpr float eye_above_centre = 0.7f;
constexpr float eye_lag_seconds = 0.1f;  // longer is smoother, but the eye sinks further on the way up
constexpr float max_pitch = 1.5f;
constexpr float abyss = -20;

Rotation3 heading(float yaw) { return Rotation3::about({0, 1, 0}, -yaw); }

}  // namespace

Game::Game() : player_(scene_.add_character(character, {})) {
  for (const Piece& piece : build_level()) {
    if (piece.is_solid) scene_.add(piece.body);
  }
  respawn();
}

void Game::tick(const Command& command, float dt) {
  yaw_ += command.look.x;
  pitch_ = std::clamp(pitch_ + command.look.y, -max_pitch, max_pitch);

  // A swimmer goes where it looks. For a ladder a level stick will do: towards its wall is up.
  const Rotation3 facing = mode() == MotorMode::swim ? gaze() : heading(yaw_);
  const Controls3 controls = {
      .stick = facing * Vec3{command.stick.x, 0, command.stick.y}, .jump = command.jump, .run = command.run};
  scene_.set_settings(player_, character);  // these two are set in each tick only as a slider may have changed them
  scene_.set_motor(player_, motor_settings);
  scene_.set_controls(player_, controls);
  scene_.tick(dt);

  const Step3& step = scene_.last_step(player_);
  horizontal_speed_ = dt > 0 ? length(Vec2{step.motion.x, step.motion.z}) / dt : 0;
  eye_lag_ = (eye_lag_ + step.step_rise) * eye_lag_seconds / (eye_lag_seconds + dt);
  if (state().position.y < abyss) respawn();
}

void Game::respawn() { place({lane_x(Part::ramp_20), 0, curb_front + 3}); }

void Game::place(Vec3 feet) {
  scene_.teleport(player_, feet + Vec3{0, body.height / 2, 0});
  yaw_ = pitch_ = horizontal_speed_ = eye_lag_ = 0;
}

Vec3 Game::eye() const { return state().position + Vec3{0, eye_above_centre - eye_lag_, 0}; }

Rotation3 Game::gaze() const { return heading(yaw_) * Rotation3::about({1, 0, 0}, pitch_); }

std::optional<Hit3> Game::looked_at() const {
  // The eye is inside the capsule, which the mask leaves out.
  const std::uint32_t surface = mode() == MotorMode::swim ? 0 : water_layer;
  return scene_.raycast(eye(), gaze() * Vec3{0, 0, -sight},
                        {.mask = world_layer | ladder_layer | surface, .triggers = true});
}

}  // namespace sidle::samples::course
