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
  Walk(Level<D> level, Spawn<D> spawn) : level_(std::move(level)), spawn_(spawn) {
    for (const ColliderDef<D>& collider : level_.colliders) scene_.add(collider);
    restart();
  }

  void take_over(const Walk& earlier) {
    level_.character = earlier.level_.character;
    level_.motor = earlier.level_.motor;
    if (!level_.world.fits(level_.character.shape, earlier.state().position)) return;
    scene_.set_state(hero_, {.position = earlier.state().position, .velocity = earlier.state().velocity});
    look_ = earlier.look_;
  }

  void tick(const Hands& hands, float dt) override {
    const float depth = dot(centre_of(level_.bounds) - state().position, state().up) - size_of(level_.bounds).y / 2;
    if (depth > fall_below_level * size().y) restart();
    look_ = {look_.x + hands.look.x, std::clamp(look_.y + hands.look.y, -steepest_look, steepest_look)};

    const bool drops = is_side_view() && hands.jump && hands.stick.y > 0.5f;
    scene_.set_settings(hero_, level_.character);  // a slider may have changed these two
    scene_.set_motor(hero_, level_.motor);
    scene_.set_controls(hero_, {.stick = heading(hands.stick), .jump = hands.jump, .drop = drops, .run = hands.run});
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
    samples::View<D> view;
    view.scenery = level_.scenery;
    view.hero.prop.body = {.shape = level_.character.shape, .position = state().position};
    view.hero.prop.colour = samples::palette::blue;
    view.hero.prop.previous = scene_.previous_position(hero_);
    if (level_.character.gravity > 0) view.hero.ground = state().ground;
    view.hero.contacts = last_step().contacts;
    view.hero.max_slope_degrees = level_.character.max_slope_degrees;
    view.camera = camera();
    return view;
  }

  std::vector<samples::HudLine> hud() const override {
    std::vector<samples::HudLine> lines = {
        {"position", fixed(state().position, D == 3 ? 1 : 0)},
        {"speed",
         fixed(length(last_step().motion) / samples::tick_seconds, D == 3 ? 1 : 0) + (D == 3 ? " m/s" : " px/s")},
        {"contacts", std::to_string(last_step().contacts.size())}};
    if (level_.character.gravity > 0) lines.push_back({"state", name_of(state().ground)});
    return lines;
  }

  std::variant<samples::Dials<2>, samples::Dials<3>> dials() override {
    return samples::Dials<D>{&level_.character, &level_.motor};
  }

  std::optional<Hands> route() override {
    route_distance_ += length(last_step().motion);
    if (!level_.world.fits(level_.character.shape, state().position)) ++route_overlaps_;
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
  const CharacterState<D>& state() const { return scene_.state(hero_); }
  const Step<D>& last_step() const { return scene_.last_step(hero_); }
  Vec<D> size() const { return size_of(level_.character.shape); }
  bool is_side_view() const { return D == 2 && level_.character.gravity > 0; }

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
      return samples::Camera3{.eye = state().position + Vec3{.y = eye - eye_lag_},
                              .previous_eye = scene_.previous_position(hero_) + Vec3{.y = eye - previous_eye_lag_},
                              .yaw = look_.x,
                              .pitch = look_.y};
    }
  }

  Level<D> level_;
  Spawn<D> spawn_;
  float view_height_ = view_in_widths * size().x;
  Scene<D> scene_;
  CharacterId hero_ = scene_.add_character(level_.character, spawn_.position);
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
