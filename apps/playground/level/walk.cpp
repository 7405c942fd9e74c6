#include "level/walk.hpp"

#include <cmath>
#include <utility>

#include "level/spawn.hpp"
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
constexpr float view_in_widths = 32;    // Of a map, from the top of the window to the bottom.

// There and back along each axis, after a jump.
constexpr Vec2 route_legs[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
constexpr int ticks_per_leg = 45;

template <int D>
class Walk final : public samples::Sample {
 public:
  Walk(Level<D> level, Spawn<D> spawn) : level_(std::move(level)), spawn_(spawn) { respawn(); }

  void take_over(const Walk& earlier) {
    level_.character = earlier.level_.character;
    level_.motor = earlier.level_.motor;
    if (!level_.world.fits(level_.character.shape, earlier.state_.position)) return;
    state_ = {.position = earlier.state_.position, .velocity = earlier.state_.velocity};
    previous_ = state_.position;
    look_ = earlier.look_;
  }

  void tick(const Hands& hands, float dt) override {
    const float depth = dot(centre_of(level_.bounds) - state_.position, state_.up) - size_of(level_.bounds).y / 2;
    if (hands.reset || depth > fall_below_level * size().y) respawn();
    look_ = {look_.x + hands.look.x, std::clamp(look_.y + hands.look.y, -steepest_look, steepest_look)};
    previous_ = state_.position;

    const bool drops = is_side_view() && hands.jump && hands.stick.y > 0.5f;
    const Controls<D> controls{.stick = heading(hands.stick), .jump = hands.jump && !drops};
    Input<D> input = drive(level_.motor, motor_, level_.character, state_, controls, dt);
    input.drop = drops;
    step_ = step(level_.world, level_.character, state_, input, dt);

    previous_eye_lag_ = eye_lag_;
    eye_lag_ = (eye_lag_ + step_.step_rise) * std::exp(-eye_catch_up_per_second * dt);
  }

  std::variant<samples::View<2>, samples::View<3>> view() const override {
    samples::View<D> view;
    view.scenery = level_.scenery;
    view.hero.prop.body = {.shape = level_.character.shape, .position = state_.position};
    view.hero.prop.colour = samples::palette::blue;
    view.hero.prop.previous = previous_;
    view.hero.ground = state_.ground;
    view.hero.contacts = step_.contacts;
    view.hero.max_slope_degrees = level_.character.max_slope_degrees;
    view.camera = camera();
    return view;
  }

  std::vector<samples::HudLine> hud() const override {
    std::vector<samples::HudLine> lines = {
        {"position", fixed(state_.position, D == 3 ? 1 : 0)},
        {"speed", fixed(length(step_.motion) / samples::tick_seconds, D == 3 ? 1 : 0) + (D == 3 ? " m/s" : " px/s")},
        {"contacts", std::to_string(step_.contacts.size())}};
    if (level_.character.gravity > 0) lines.push_back({"state", name_of(state_.ground)});
    return lines;
  }

  std::variant<samples::Dials<2>, samples::Dials<3>> dials() override {
    return samples::Dials<D>{&level_.character, &level_.motor};
  }

  std::optional<Hands> route() override {
    route_distance_ += length(step_.motion);
    if (!level_.world.fits(level_.character.shape, state_.position)) ++route_overlaps_;
    const auto leg = static_cast<std::size_t>(route_ticks_++ / ticks_per_leg);
    if (leg >= std::size(route_legs)) return {};
    return Hands{.stick = route_legs[leg], .jump = leg == 0};
  }

  samples::Verdict verdict() const override {
    const std::string overlaps = route_overlaps_ == 0 ? "never" : "for " + std::to_string(route_overlaps_) + " ticks";
    return {.passed = route_overlaps_ == 0 && route_distance_ > 2 * size().x,
            .story = "moved " + fixed(route_distance_, 1) + (D == 3 ? " m" : " px") + ", " + overlaps + " in a wall"};
  }

 private:
  Vec<D> size() const { return size_of(level_.character.shape); }
  bool is_side_view() const { return D == 2 && level_.character.gravity > 0; }

  void respawn() {
    state_ = {.position = spawn_.position};
    previous_ = spawn_.position;
    motor_ = {};
    look_ = {spawn_.yaw, 0};
  }

  Vec<D> heading(Vec2 stick) const {
    if constexpr (D == 2) {
      return is_side_view() ? Vec2{stick.x, 0} : stick;
    } else {
      const Vec2 turned = Rotation2::by(look_.x) * stick;
      return {turned.x, 0, turned.y};
    }
  }

  auto camera() const {
    if constexpr (D == 2) {
      const Vec2 level = size_of(level_.bounds);
      if (std::max(level.x / 2, level.y) <= view_height_) return samples::Camera2{level_.bounds};
      return samples::Camera2{level_.bounds, view_height_};
    } else {
      const float eye = eye_above_centre * size().y;
      return samples::Camera3{.eye = state_.position + Vec3{.y = eye - eye_lag_},
                              .previous_eye = previous_ + Vec3{.y = eye - previous_eye_lag_},
                              .yaw = look_.x,
                              .pitch = look_.y};
    }
  }

  Level<D> level_;
  Spawn<D> spawn_;
  float view_height_ = view_in_widths * size().x;
  CharacterState<D> state_;
  Vec<D> previous_;
  Step<D> step_;
  Motor motor_;
  Vec2 look_;          ///< Yaw and pitch.
  float eye_lag_ = 0;  ///< How far the eye is below its place, so that it glides over steps.
  float previous_eye_lag_ = 0;

  int route_ticks_ = 0;
  int route_overlaps_ = 0;
  float route_distance_ = 0;
};

template <int D>
std::unique_ptr<samples::Sample> start(Level<D>& level, const samples::Sample* earlier) {
  const std::optional<Spawn<D>> spawn = find_spawn(level);
  if (!spawn) return nullptr;
  auto walk = std::make_unique<Walk<D>>(std::move(level), *spawn);
  if (const auto* earlier_walk = dynamic_cast<const Walk<D>*>(earlier)) walk->take_over(*earlier_walk);
  return walk;
}

}  // namespace

std::unique_ptr<samples::Sample> walk_in(AnyLevel level, const samples::Sample* earlier) {
  return std::visit([&](auto& own) { return start(own, earlier); }, level);
}

}  // namespace sidle::playground
