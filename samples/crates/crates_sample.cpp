#include <algorithm>
#include <cstddef>
#include <string>

#include "crates/crates.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace {

constexpr Vec2 rims = {6, 6};
constexpr int ticks_per_leg = 45;
constexpr int route_legs = 8;
// In pixels. Crates that are shoved along in a row round their positions each in its own way.
constexpr float rounding = 0.01f;
constexpr float touching = 0.1f;  // The widest gap that is drawn as a contact.

bool is_fixed(const Crate& crate) { return !crate.is_movable && crate.velocity == Vec2{}; }
bool is_fast(const Crate& crate) { return length(crate.velocity) > Crates::player_speed * 2; }

Colour colour_of(const Crate& crate) {
  if (!crate.is_movable) return is_fixed(crate) ? palette::slate : palette::purple;
  return is_fast(crate) ? palette::coral : palette::wood;
}

Prop<2> prop_of(const Crate& crate) {
  return {.body = {.shape = Box2{.size = crate.size}, .position = crate.position}, .colour = colour_of(crate)};
}

/// How many movables are out of the yard or inside something.
int count_misplaced(std::span<const Crate> crates) {
  const PlacedShape2 yard = {.shape = Box2{.size = Crates::yard}, .position = Crates::yard / 2};
  return static_cast<int>(std::count_if(crates.begin(), crates.end(), [&](const Crate& crate) {
    const auto is_entered = [&](const Crate& other) {
      if (&other == &crate || other.is_crushed) return false;
      return penetration(crate.placed(), other.placed()).value_or(Collision2{}).depth > rounding;
    };
    if (!crate.is_movable || crate.is_crushed) return false;
    return !overlaps(crate.placed(), yard) || std::any_of(crates.begin(), crates.end(), is_entered);
  }));
}

/// The player is the first crate.
Contacts2 player_contacts(std::span<const Crate> crates) {
  const Crate& player = crates.front();
  const PlacedShape2 reach = {.shape = Box2{player.size + Vec2{touching, touching} * 2}, .position = player.position};
  Contacts2 contacts;
  for (const Crate& other : crates.subspan(1)) {
    const std::optional<Collision2> hit = penetration(reach, other.placed());
    if (!hit || other.is_crushed) continue;
    Touch2 touch;
    touch.point = hit->point;
    touch.normal = hit->normal;
    contacts.push_back(touch);
  }
  return contacts;
}

class CratesSample final : public Sample {
 public:
  CratesSample() {
    for (const Crate& crate : crates_.all()) {
      if (is_fixed(crate)) scenery_.push_back(prop_of(crate));
    }
  }

  void tick(const Hands& hands, float dt) override {
    previous_.assign(crates_.all().begin(), crates_.all().end());
    crates_.update(hands.stick, dt);
    misplaced_ += count_misplaced(crates_.all());
    for (std::size_t i = 0; i < previous_.size(); ++i) {
      if (is_fast(previous_[i]) && !is_fast(crates_.all()[i])) ++fast_stops_;
    }
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    View<2> view = {.scenery = scenery_,
                    .hero = {.prop = actor(0), .contacts = player_contacts(crates_.all())},
                    .camera = {.level = {.max = Crates::yard}}};
    view.hero.prop.colour = palette::blue;
    for (std::size_t i = 1; i < previous_.size(); ++i) {
      if (!is_fixed(previous_[i])) view.actors.push_back(actor(i));
      if (previous_[i].is_movable) view.actors.push_back(lid(i));
    }
    return view;
  }

  std::vector<HudLine> hud() const override {
    return {{"fast crates stopped", std::to_string(fast_stops_)},
            {"crushed", std::to_string(crates_.crushed())},
            {"overlaps", std::to_string(misplaced_)}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{}; }

  /// Walks an octagon through the thick of it.
  std::optional<Hands> route() override {
    const int leg = route_ticks_++ / ticks_per_leg;
    if (leg >= route_legs) return std::nullopt;
    return Hands{.stick = Rotation2::by(radians(360.f / route_legs * static_cast<float>(leg))) * Vec2{0, -0.5f}};
  }

  Verdict verdict() const override {
    return {misplaced_ == 0 && fast_stops_ > 0, std::to_string(fast_stops_) + " fast crates were stopped, and " +
                                                    std::to_string(misplaced_) + " got into or through anything"};
  }

 private:
  Prop<2> actor(std::size_t index) const {
    Prop<2> prop = prop_of(crates_.all()[index]);
    if (!previous_[index].is_crushed) prop.previous = previous_[index].position;
    return prop;
  }

  /// Without it, crates that touch would look like one.
  Prop<2> lid(std::size_t index) const {
    Prop<2> prop = actor(index);
    prop.body.shape = Box2{.size = crates_.all()[index].size - rims};
    prop.colour = is_fast(crates_.all()[index]) ? palette::gold : palette::pale_wood;
    prop.role = Role::paint;
    return prop;
  }

  Crates crates_;
  std::vector<Crate> previous_{crates_.all().begin(), crates_.all().end()};
  std::vector<Prop<2>> scenery_;
  int fast_stops_ = 0;
  int misplaced_ = 0;
  int route_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make_crates() { return std::make_unique<CratesSample>(); }

}  // namespace sidle::samples
