#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "mode_name.hpp"
#include "palette.hpp"
#include "platformer/platformer.hpp"
#include "platformer/platformer_look.hpp"
#include "platformer/platformer_map.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace platformer {
namespace {

constexpr float view_rows = 20;
constexpr float drop_tilt = 0.7f;

/// In tiles. The route begins through these points: up the ladder, into the pool, under the rock and into the shaft.
constexpr std::array<Vec2, 8> way_to_shaft = {
    {{4.5f, 19.5f}, {4.5f, 13.5f}, {6.5f, 13.5f}, {8, 15}, {8, 18.5f}, {12, 18.5f}, {12, 14.5f}, {15.5f, 13.5f}}};
constexpr float shaft_exit = 17.5f;

/// After the shaft, the route steers to a column and stands there, with a jump or without.
struct Leg {
  float column = 0;
  bool jumps = false;
  const char* waits_for = nullptr;  ///< It begins once this shuttle comes to rest...
  bool at_home = true;              ///< ...at this end of its way.
};

constexpr std::array<Leg, 19> legs = {{
    {41.5f},
    {46, true},
    {52},
    {52, true},
    {52, true},
    {55, true},
    {66},
    {68.5f, false, "ferry"},
    {81.5f, false, "ferry", false},
    {88, false, "first crusher"},
    {93, false, "second crusher"},
    {95.5f, false, "lift"},
    {87, false, "lift", false},
    {85},
    {81},
    {78.5f},
    {82.5f},
    {86.5f, true},
    {87},
}};
constexpr int tick_limit = 5400;
constexpr float braking_distance = 10;

class PlatformerSample : public Sample {
 public:
  void tick(const Hands& hands, float dt) override {
    dt_ = dt;
    game_.tick({.run = hands.stick.x, .jump = hands.jump, .drop = hands.stick.y > drop_tilt, .dive = hands.stick.y},
               dt);
    modes_.insert(game_.mode());
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    const Prop<2> player = {.body = {.shape = game_.character.shape, .position = game_.state().position},
                            .colour = palette::blue,
                            .previous = game_.scene().previous_position(game_.player())};
    return View<2>{.scenery = scenery_,
                   .actors = actors_of(game_, dt_),
                   .hero = {.prop = player,
                            .ground = game_.state().ground,
                            .contacts = game_.scene().last_step(game_.player()).contacts,
                            .max_slope_degrees = game_.character.max_slope_degrees},
                   .camera = {.level = map_.bounds, .view_height = view_rows * tile},
                   .banner = game_.score().finished ? "You reached the flag in " + seconds() : ""};
  }

  std::vector<HudLine> hud() const override {
    return {{"mode", mode_name(game_.scene(), game_.player())},
            {"coins", coins()},
            {"deaths", std::to_string(game_.score().deaths)},
            {game_.score().finished ? "finished in" : "time", seconds()}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{&game_.character, &game_.motor_settings}; }

  std::optional<Hands> route() override {
    if (leg_ == legs.size() || ++route_ticks_ > tick_limit) return std::nullopt;
    if (point_ < way_to_shaft.size()) return follow_points();
    if (game_.state().position.x < shaft_exit * tile) return jump_up_the_shaft();
    const Leg& leg = legs[leg_];
    if (leg_ticks_ == 0 && leg.waits_for != nullptr && !comes_to_rest(leg)) return Hands{};
    const float way = leg.column * tile - game_.state().position.x;
    const bool stands = game_.state().ground == Ground::ground;
    // The spring throws the player before it can stand there.
    const bool is_thrown = !leg.jumps && game_.state().velocity.y < -game_.motor_settings.terminal_speed.value_or(0);
    if (++leg_ticks_ > 1 && ((stands && std::abs(way) < 2) || (is_thrown && std::abs(way) < tile))) {
      ++leg_;
      leg_ticks_ = 0;
    }
    return Hands{.stick = {std::clamp(way / braking_distance, -1.f, 1.f), 0}, .jump = leg.jumps && leg_ticks_ > 0};
  }

  Verdict verdict() const override {
    const Score& score = game_.score();
    if (score.deaths > 0) return {false, "died on the way"};
    if (!score.finished) return {false, "did not reach the flag"};
    for (const MotorMode mode : {MotorMode::climb, MotorMode::swim, MotorMode::wall_slide}) {
      if (!modes_.contains(mode)) return {false, "left out the ladder, the pool or the shaft"};
    }
    return {true,
            "climbed, swam, jumped off walls, and took the ramps, one-way platforms, ferry, crushers, lift and spring "
            "to the flag in " +
                seconds() + ", with " + coins() + " coins"};
  }

 private:
  Hands follow_points() {
    const Vec2 way = way_to_shaft[point_] * tile - game_.state().position;
    if (length(way) < tile / 4) ++point_;
    return {.stick = normalized(way)};
  }

  /// Turns round at each wall, and holds the button while it rises.
  Hands jump_up_the_shaft() {
    const bool slides = game_.mode() == MotorMode::wall_slide;
    if (slides) side_ = -side_;
    return {.stick = {side_, 0}, .jump = slides || game_.state().is_on_ground() || game_.state().velocity.y < -20};
  }

  bool comes_to_rest(const Leg& leg) const {
    const MapObject& object = *map_.object(leg.waits_for);
    const auto at = [&](float ticks) { return Shuttle(object).position_at(game_.clock() + ticks * tick_seconds); };
    return at(-1) != at(0) && at(0) == at(1) && (at(0) == object.centre) == leg.at_home;
  }

  std::string coins() const {
    const auto is_coin = [](const Thing& thing) { return thing.kind == Kind::coin; };
    return std::to_string(game_.score().coins) + " of " +
           std::to_string(std::count_if(game_.things().begin(), game_.things().end(), is_coin));
  }

  std::string seconds() const { return std::to_string(std::lround(game_.score().seconds)) + " s"; }

  Map map_ = load_foundry();
  std::vector<Prop<2>> scenery_ = scenery_of(map_);
  Game game_{map_};
  float dt_ = 0;

  std::set<MotorMode> modes_;
  std::size_t point_ = 0;
  float side_ = 1;
  std::size_t leg_ = 0;
  int leg_ticks_ = 0;
  int route_ticks_ = 0;
};

}  // namespace
}  // namespace platformer

std::unique_ptr<Sample> make_platformer() { return std::make_unique<platformer::PlatformerSample>(); }

}  // namespace sidle::samples
