#include <array>
#include <string>

#include "arena/arena.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace {

struct Leg {
  Vec2 stick = {};
  int ticks = 0;
};

/// Through the decoration to the wall, down along it and round its end, and up into the trigger.
constexpr std::array<Leg, 4> legs = {{{{1, 0}, 80}, {{1, 1}, 60}, {{1, 0}, 34}, {{0.5f, -1}, 40}}};
/// The wall's face less half the player.
constexpr float stop_x = 384;

std::vector<Prop<2>> arena_scenery() {
  std::vector<Prop<2>> props;
  for (const ColliderDef2& body : Arena::level()) {
    const Colour unless_trigger = body.tag == Arena::wall_kind ? palette::slate : palette::purple;
    props.push_back({.body = body, .colour = body.trigger ? palette::green : unless_trigger});
  }
  return props;
}

Colour colour_of(const Arena::Player& player) {
  if (player.is_at_wall) return palette::gold;
  return player.is_in_trigger ? palette::green : palette::blue;
}

Contacts2 contacts_in(const Arena& arena) {
  Contacts2 contacts;
  for (const ContactPair2& pair : arena.scene().contacts_of(arena.player().collider)) {
    Touch2 touch;
    touch.point = pair.point;
    touch.normal = pair.normal;
    contacts.push_back(touch);
  }
  return contacts;
}

class ArenaSample final : public Sample {
 public:
  void tick(const Hands& hands, float dt) override {
    previous_ = arena_.player().position;
    arena_.update(hands.stick, dt);
    if (!first_contact_x_ && arena_.player().contacts > 0) first_contact_x_ = arena_.player().position.x;
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    const Arena::Player& player = arena_.player();
    const Prop<2> prop = {.body = {.shape = Arena::player_box, .position = player.position},
                          .colour = colour_of(player),
                          .previous = previous_};
    return View<2>{.scenery = scenery_,
                   .hero = {.prop = prop, .contacts = contacts_in(arena_)},
                   .camera = {.level = {.max = Arena::size}}};
  }

  std::vector<HudLine> hud() const override {
    return {{"contacts", std::to_string(arena_.player().contacts)},
            {"trigger entries", std::to_string(arena_.player().trigger_entries)}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{}; }

  std::optional<Hands> route() override {
    int ticks = route_ticks_++;
    for (const Leg& leg : legs) {
      if (ticks < leg.ticks) return Hands{.stick = leg.stick};
      ticks -= leg.ticks;
    }
    return std::nullopt;
  }

  Verdict verdict() const override {
    const Arena::Player& player = arena_.player();
    if (first_contact_x_ != stop_x) return {false, "the wall was not the first thing to stop the player"};
    if (!player.is_in_trigger) return {false, "the player did not end in the trigger"};
    if (player.trigger_entries != 1) return {false, "the trigger was entered more than once"};
    return {true, "crossed the decoration, stopped at the wall, went round it, and entered the trigger once"};
  }

 private:
  Arena arena_;
  std::vector<Prop<2>> scenery_ = arena_scenery();
  Vec2 previous_ = arena_.player().position;
  std::optional<float> first_contact_x_;
  int route_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make_arena() { return std::make_unique<ArenaSample>(); }

}  // namespace sidle::samples
