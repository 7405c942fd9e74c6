#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "course/course.hpp"
#include "mode_name.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace course {
namespace {

struct Look {
  const char* name = "";
  Colour colour = 0;
};

// In the order of `Part`.
constexpr std::array<Look, 18> looks = {{{"20° ramp", 0x6fbf98},
                                         {"40° ramp", 0x58aeb8},
                                         {"70° ramp", palette::coral},
                                         {"50 cm steps", 0xffca5c},
                                         {"20 cm steps", 0x6c9bf5},
                                         {"hidden ramp", palette::purple},
                                         {"non-solid steps", 0xa888d8},
                                         {"platform", 0xc5ccd6},
                                         {"15 cm curb", 0xb4bdca},
                                         {"floor", palette::ground},
                                         {"wall", 0xb4bdca},
                                         {"colonnade", 0xfff0da},
                                         {"lookout", 0xc5ccd6},
                                         {"1.9 m ledge", 0xf09ac0},
                                         {"tower", 0xfff0da},
                                         {"ladder", palette::pale_wood},
                                         {"pool", palette::water},
                                         {"pool's basin", 0xd2f0fa}}};

std::size_t index_of(Part part) { return static_cast<std::size_t>(part); }

Role role_of(const Piece& piece) {
  if (!piece.is_drawn) return Role::hidden;
  return piece.is_solid ? Role::plain : Role::decoration;
}

void add_ladder_bars(std::vector<Prop<3>>& scenery) {
  constexpr float bar = 0.07f;
  constexpr float rung_spacing = 0.3f;
  const Vec3 size = ladder_box.max - ladder_box.min;
  const auto add_bar = [&](Vec3 extent, Vec3 from_foot) {
    const Vec3 foot = {ladder_box.min.x + size.x / 2, ladder_box.min.y, ladder_box.max.z};
    scenery.push_back(
        {.body = {.shape = Box3{extent}, .position = foot + from_foot}, .colour = 0x9a6a3c, .role = Role::paint});
  };
  for (const float side : {-1.f, 1.f}) add_bar({bar, size.y, bar}, {side * size.x / 2, size.y / 2, 0});
  for (int i = 1; i <= static_cast<int>(size.y / rung_spacing); ++i)
    add_bar({size.x, bar, bar}, {0, static_cast<float>(i) * rung_spacing, 0});
}

/// A point of the route, as x and z.
struct Waypoint {
  Vec2 at = {};
  bool jumps = false;  ///< Whenever something is in the way.
  float tilt = 1;
  bool runs = false;
};

constexpr float on_platform = -1.2f;
constexpr float before_lanes = 4.8f;
constexpr float reach = 0.25f;
constexpr float turn_per_tick = 0.12f;
constexpr int tick_limit = 5400;
constexpr Vec3 vista = {-0.3f, 0.9f, 0};

/// From the foot of the lanes: onto the ledge, up the ladder, off the tower into the pool, and out of that.
void add_climb_and_swim(std::vector<Waypoint>& all) {
  constexpr float past_ramps = 6.5f;
  constexpr float before_walls = 0.3f;
  constexpr float on_top = -2.5f;
  constexpr float beside_pool = pool_box.max.x + 1;
  constexpr float ledge_x = (ledge_box.min.x + ledge_box.max.x) / 2;
  constexpr float ladder_x = (ladder_box.min.x + ladder_box.max.x) / 2;
  constexpr float diving_x = tower_box.min.x + 0.7f;
  all.insert(all.end(), {{{lane_x(Part::ramp_70), past_ramps}},
                         {.at = {beside_pool, past_ramps}, .runs = true},
                         {{beside_pool, before_walls}},
                         {{ledge_x, before_walls}},
                         {.at = {ledge_x, on_top}, .jumps = true},
                         {.at = {ledge_x, before_walls}, .tilt = 0.4f},
                         {{ladder_x, before_walls}},
                         {{ladder_x, on_top}},
                         {{diving_x, on_top}},
                         {{diving_x, pool_box.min.z + 2}},
                         {{beside_pool, past_ramps - 1}},
                         {{beside_pool, curb_front + 1}}});
}

std::vector<Waypoint> waypoints() {
  std::vector<Waypoint> all;
  const auto up = [&](Part lane) {
    all.push_back({{lane_x(lane), before_lanes}});
    all.push_back({.at = {lane_x(lane), on_platform}, .jumps = lane == Part::tall_steps});
  };
  const auto down = [&](Part lane) {
    all.push_back({{lane_x(lane), on_platform}});
    all.push_back({{lane_x(lane), before_lanes}});
  };
  up(Part::ramp_20);
  down(Part::ramp_40);
  up(Part::tall_steps);
  down(Part::real_steps);
  up(Part::hidden_ramp);
  all.push_back({{lane_x(Part::ramp_70), on_platform}});
  all.push_back({.at = {lane_x(Part::ramp_70), 1.8f}, .tilt = 0.2f});  // at full speed it would fly clear of the face
  add_climb_and_swim(all);
  all.push_back({{lookout_top.x - 2, lookout_top.z + 6.8f}});
  all.push_back({{lookout_top.x, lookout_top.z + 6.8f}});
  all.push_back({{lookout_top.x - 0.6f, lookout_top.z - 0.9f}});
  return all;
}

class CourseSample : public Sample {
 public:
  CourseSample() {
    for (const Piece& piece : build_level()) {
      scenery_.push_back({.body = piece.body, .colour = looks.at(piece.body.tag).colour, .role = role_of(piece)});
    }
    add_ladder_bars(scenery_);
  }

  void tick(const Hands& hands, float dt) override {
    previous_eye_ = game_.eye();
    game_.tick({.stick = hands.stick, .look = hands.look, .jump = hands.jump, .run = hands.run}, dt);
    take_notes();
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    const Prop<3> player = {.body = {.shape = game_.character.shape, .position = game_.state().position},
                            .colour = palette::blue,
                            .previous = game_.scene().previous_position(game_.player())};
    const std::optional<Hit3> seen = game_.looked_at();
    return View<3>{.scenery = scenery_,
                   .hero = {.prop = player,
                            .ground = game_.state().ground,
                            .contacts = last_step().contacts,
                            .max_slope_degrees = game_.character.max_slope_degrees},
                   .camera = {.eye = game_.eye(),
                              .previous_eye = previous_eye_,
                              .yaw = game_.yaw(),
                              .pitch = game_.pitch(),
                              .crosshair = seen ? seen->distance : sight}};
  }

  std::vector<HudLine> hud() const override {
    const std::optional<Hit3> seen = game_.looked_at();
    const std::optional<ColliderDef3> ground = underfoot();
    return {{"mode", mode_name(game_.scene(), game_.player())},
            {"horizontal speed", tenths(game_.horizontal_speed()) + " m/s"},
            {"underfoot", ground ? looks.at(ground->tag).name : "nothing"},
            {"looking at", seen ? looks.at(seen->tag).name : "the sky"},
            {"distance", seen ? tenths(seen->distance) + " m" : "none"}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<3>{&game_.character, &game_.motor_settings}; }

  std::optional<Hands> route() override {
    if (++route_ticks_ > tick_limit) return std::nullopt;
    if (next_ < route_.size() && length(way_to(route_[next_].at)) < reach) ++next_;
    if (next_ < route_.size()) return walk_to(route_[next_]);
    const Vec2 look = turn_to(vista - game_.eye());
    if (length(look) < 0.001f && game_.horizontal_speed() == 0) return std::nullopt;
    return Hands{.look = look};
  }

  Verdict verdict() const override {
    for (const Part part : {Part::curb, Part::ramp_20, Part::ramp_40, Part::tall_steps, Part::real_steps,
                            Part::hidden_ramp, Part::platform, Part::ledge, Part::tower, Part::lookout}) {
      if (!walked_[index_of(part)]) return {false, std::string("never stood on the ") + looks[index_of(part)].name};
    }
    if (!slid_) return {false, "did not slide down the 70° ramp"};
    for (const MotorMode mode : {MotorMode::hang, MotorMode::mantle, MotorMode::climb, MotorMode::swim}) {
      if (!modes_.contains(mode)) return {false, "left out the ledge, the ladder or the pool"};
    }
    if (next_ < route_.size()) return {false, "did not reach the lookout"};
    return {jumps_ > 0 && tenths(ramp_speed_) == "3.3" && tenths(top_speed_) == "7.0",
            "walked the curb, 20°, 40° and the 20 cm steps, took the 50 cm steps in " + std::to_string(jumps_) +
                " jumps and the hidden ramp at " + tenths(ramp_speed_) + " m/s, slid down 70°, ran at " +
                tenths(top_speed_) + " m/s, hung from the ledge, climbed the ladder and swam"};
  }

 private:
  static std::string tenths(float value) {
    const long count = std::lround(value * 10);
    return std::to_string(count / 10) + '.' + std::to_string(count % 10);
  }

  const Step3& last_step() const { return game_.scene().last_step(game_.player()); }
  std::optional<ColliderDef3> underfoot() const { return game_.scene().world().get(game_.state().ground_collider); }
  Vec2 way_to(Vec2 point) const { return point - Vec2{game_.state().position.x, game_.state().position.z}; }

  void take_notes() {
    jumps_ += last_step().jumped && !walked_[index_of(Part::real_steps)] ? 1 : 0;
    modes_.insert(game_.mode());
    top_speed_ = std::max(top_speed_, game_.horizontal_speed());
    const std::optional<ColliderDef3> ground = underfoot();
    if (!ground) return;
    if (game_.state().is_on_ground()) walked_.at(ground->tag) = true;
    if (!game_.state().is_on_ground() && ground->tag == index_of(Part::ramp_70)) slid_ = true;
    const bool is_halfway = std::abs(game_.state().position.y - platform_height) < 0.2f;
    if (ground->tag == index_of(Part::hidden_ramp) && is_halfway) ramp_speed_ = game_.horizontal_speed();
  }

  Vec2 turn_to(Vec3 direction) const {
    const float yaw = std::atan2(direction.x, -direction.z);
    const float pitch = std::atan2(direction.y, length(Vec2{direction.x, direction.z}));
    const Vec2 turn = {std::remainder(yaw - game_.yaw(), 2 * std::numbers::pi_v<float>), pitch - game_.pitch()};
    return turn * (turn_per_tick / std::max(length(turn), turn_per_tick));
  }

  Hands walk_to(const Waypoint& waypoint) const {
    const Vec2 way = normalized(way_to(waypoint.at));
    const Vec2 look = turn_to({way.x, -0.15f, way.y});
    const bool is_stopped = game_.state().is_on_ground() && last_step().contacts.find(Side::wall) != nullptr;
    return {.stick = Rotation2::by(-game_.yaw() - look.x) * way * waypoint.tilt,
            .look = look,
            .jump = waypoint.jumps && (is_stopped || game_.mode() == MotorMode::hang || game_.state().velocity.y > 0),
            .run = waypoint.runs};
  }

  Game game_;
  std::vector<Prop<3>> scenery_;
  Vec3 previous_eye_ = game_.eye();

  std::vector<Waypoint> route_ = waypoints();
  std::size_t next_ = 0;
  int route_ticks_ = 0;

  std::array<bool, looks.size()> walked_ = {};
  bool slid_ = false;
  std::set<MotorMode> modes_;
  float top_speed_ = 0;
  int jumps_ = 0;  ///< Up the 50 cm steps.
  float ramp_speed_ = 0;
};

}  // namespace
}  // namespace course

std::unique_ptr<Sample> make_course() { return std::make_unique<course::CourseSample>(); }

}  // namespace sidle::samples
