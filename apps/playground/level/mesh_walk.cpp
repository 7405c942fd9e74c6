#include "level/mesh_walk.hpp"

#include <cmath>
#include <utility>

#include "level/route.hpp"
#include "palette.hpp"
#include "play/extent.hpp"
#include "play/ground_name.hpp"
#include "play/number_text.hpp"

namespace sidle::playground {
namespace {

using samples::Hands;

constexpr float steepest_look = 1.5f;     // In radians.
constexpr float eye_above_centre = 0.4f;  // In heights.
constexpr float eye_catch_up_per_second = 14;
constexpr float fall_below_level = 10;  // In heights; there it starts again.

class MeshWalk final : public samples::Sample {
 public:
  MeshWalk(MeshLevel level, Spawn<3> spawn) : level_(std::move(level)), spawn_(spawn) {
    scene_.add(level_.scenery.body);
    restart();
  }

  void take_over(const MeshWalk& earlier) {
    level_.site.character = earlier.level_.site.character;
    level_.motor = earlier.level_.motor;
    if (!level_.site.world.fits(level_.site.character.shape, earlier.state().position)) return;
    scene_.set_state(hero_, {.position = earlier.state().position, .velocity = earlier.state().velocity});
    look_ = earlier.look_;
  }

  void tick(const Hands& hands, float dt) override {
    const float depth =
        dot(centre_of(level_.site.bounds) - state().position, state().up) - size_of(level_.site.bounds).y / 2;
    if (depth > fall_below_level * size().y) restart();
    look_ = {look_.x + hands.look.x, std::clamp(look_.y + hands.look.y, -steepest_look, steepest_look)};

    scene_.set_settings(hero_, level_.site.character);  // a slider may have changed these two
    scene_.set_motor(hero_, level_.motor);
    scene_.set_controls(hero_, {.stick = heading(hands.stick), .jump = hands.jump, .run = hands.run});
    scene_.tick(dt);

    previous_eye_lag_ = eye_lag_;
    eye_lag_ = (eye_lag_ + last_step().step_rise) * std::exp(-eye_catch_up_per_second * dt);
  }

  void restart() override {
    scene_.teleport(hero_, spawn_.position);
    look_ = {spawn_.yaw, 0};
    eye_lag_ = previous_eye_lag_ = 0;
  }

  std::variant<samples::View<2>, samples::View<3>> view() const override {
    samples::View<3> view;
    view.scenery = {&level_.scenery, 1};
    view.hero.prop.body = {.shape = level_.site.character.shape, .position = state().position};
    view.hero.prop.colour = samples::palette::blue;
    view.hero.prop.previous = scene_.previous_position(hero_);
    view.hero.ground = state().ground;
    view.hero.contacts = last_step().contacts;
    view.hero.max_slope_degrees = level_.site.character.max_slope_degrees;
    view.camera = camera();
    return view;
  }

  std::vector<samples::HudLine> hud() const override {
    return {{"position", fixed(state().position, 1)},
            {"speed", fixed(length(last_step().motion) / samples::tick_seconds, 1) + " m/s"},
            {"contacts", std::to_string(last_step().contacts.size())},
            {"state", name_of(state().ground)}};
  }

  std::variant<samples::Dials<2>, samples::Dials<3>> dials() override {
    return samples::Dials<3>{&level_.site.character, &level_.motor};
  }

  std::optional<Hands> route() override { return route_.next(scene_, hero_); }
  samples::Verdict verdict() const override { return route_.verdict(size().x, "m"); }

 private:
  const CharacterState<3>& state() const { return scene_.state(hero_); }
  const Step<3>& last_step() const { return scene_.last_step(hero_); }
  Vec3 size() const { return size_of(level_.site.character.shape); }

  Vec3 heading(Vec2 stick) const {
    const Vec2 turned = Rotation2::by(look_.x) * stick;
    return {turned.x, 0, turned.y};
  }

  samples::Camera3 camera() const {
    const float eye = eye_above_centre * size().y;
    return {.eye = state().position + Vec3{.y = eye - eye_lag_},
            .previous_eye = scene_.previous_position(hero_) + Vec3{.y = eye - previous_eye_lag_},
            .yaw = look_.x,
            .pitch = look_.y};
  }

  MeshLevel level_;
  Spawn<3> spawn_;
  Scene<3> scene_;
  CharacterId hero_ = scene_.add_character(level_.site.character, spawn_.position);
  Vec2 look_;          ///< Yaw and pitch.
  float eye_lag_ = 0;  ///< How far the eye is below its place, so that it glides over steps.
  float previous_eye_lag_ = 0;
  Route route_;
};

}  // namespace

std::unique_ptr<samples::Sample> walk_in(MeshLevel level, const samples::Sample* earlier) {
  const std::optional<Spawn<3>> spawn = find_spawn(level.site);
  if (!spawn) return nullptr;
  auto walk = std::make_unique<MeshWalk>(std::move(level), *spawn);
  if (const auto* earlier_walk = dynamic_cast<const MeshWalk*>(earlier)) walk->take_over(*earlier_walk);
  return walk;
}

}  // namespace sidle::playground
