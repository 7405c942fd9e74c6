#include <algorithm>
#include <array>
#include <string>

#include "horde/horde.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace {

struct March {
  Vec2 stick = {};
  int ticks = 0;
};

/// Shoves three crates towards the door, waits for the horde, and wades out of it.
constexpr std::array<March, 3> marches = {{{{1, 0}, 130}, {{0, 0}, 260}, {{-0.6f, -1}, 90}}};
constexpr Colour crate_colour = 0xb9926a;

class HordeSample final : public Sample {
 public:
  HordeSample() {
    for (const ColliderDef2& body : Horde::level()) scenery_.push_back({.body = body, .colour = palette::slate});
  }

  void tick(const Hands& hands, float dt) override {
    horde_.update(hands.stick, dt);
    most_bites_ = std::max(most_bites_, bites());
    crushes_ += count_chasers([&](CharacterId id) { return horde_.scene().last_step(id).crushed; });
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    const Hero<2> hero = {.prop = figure_of(horde_.hero(), palette::blue),
                          .contacts = horde_.scene().last_step(horde_.hero()).contacts};
    View<2> view = {.scenery = scenery_, .hero = hero, .camera = {.level = {.max = Horde::yard}}};
    for (const CharacterId id : horde_.crates()) view.actors.push_back(figure_of(id, crate_colour));
    for (const CharacterId id : horde_.chasers())
      view.actors.push_back(figure_of(id, horde_.bites(id) ? palette::coral : palette::green));
    return view;
  }

  std::vector<HudLine> hud() const override {
    return {{"through the door", std::to_string(through_the_door())}, {"biting", std::to_string(bites())}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{}; }

  std::optional<Hands> route() override {
    int tick = route_ticks_++;
    for (const March& march : marches) {
      if (tick < march.ticks) return Hands{.stick = march.stick};
      tick -= march.ticks;
    }
    return std::nullopt;
  }

  Verdict verdict() const override {
    return {through_the_door() > 200 && most_bites_ > 0 && crushes_ == 0,
            std::to_string(through_the_door()) + " chasers came through the door, up to " +
                std::to_string(most_bites_) + " bit at once, and " + std::to_string(crushes_) + " were crushed"};
  }

 private:
  Prop<2> figure_of(CharacterId id, Colour colour) const {
    const Scene2& scene = horde_.scene();
    return {.body = {.shape = scene.settings(id).shape, .position = scene.state(id).position},
            .colour = colour,
            .previous = scene.previous_position(id)};
  }

  int count_chasers(const std::function<bool(CharacterId)>& counts) const {
    return static_cast<int>(std::count_if(horde_.chasers().begin(), horde_.chasers().end(), counts));
  }
  int bites() const {
    return count_chasers([&](CharacterId id) { return horde_.bites(id); });
  }
  int through_the_door() const {
    return count_chasers([&](CharacterId id) { return horde_.scene().state(id).position.x < Horde::door.x; });
  }

  Horde horde_;
  std::vector<Prop<2>> scenery_;
  int most_bites_ = 0;
  int crushes_ = 0;
  int route_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make_horde() { return std::make_unique<HordeSample>(); }

}  // namespace sidle::samples
