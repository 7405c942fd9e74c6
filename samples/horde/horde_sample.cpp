#include <algorithm>
#include <array>
#include <string>

#include "horde/horde.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace {

struct Crossing {
  Vec2 to = {};
  std::optional<Vec2> waits_for_raft = {};  ///< It begins once the raft is at this dock.
};

/// Shoves three crates towards the door, escapes on the raft, and comes back over the bridge into the horde.
constexpr float far_bank = Horde::pit.min.x - 40;
constexpr float bridge_y = (Horde::bridge.min.y + Horde::bridge.max.y) / 2;
constexpr std::array<Crossing, 6> horde_legs = {{{{350, 300}},
                                                 {Horde::near_dock + Vec2{50, 0}},
                                                 {Horde::near_dock, Horde::near_dock},
                                                 {{far_bank, Horde::far_dock.y}, Horde::far_dock},
                                                 {{far_bank, bridge_y}},
                                                 {{Horde::pit.max.x + 60, bridge_y}}}};
constexpr float leg_reach = 4;
constexpr int most_route_ticks = 1800;

constexpr Colour pit_colour = 0x232a36;
constexpr Colour yard_colour = 0xedf0f3;
constexpr float plank_width = 8;

// In the order of `Horde::Floor`.
constexpr std::array<const char*, 4> floor_names = {"nothing", "the yard", "the bridge", "the raft"};

Colour level_colour(const ColliderDef2& body) {
  if (body.floor == 0) return palette::slate;
  return body.tag == Horde::yard_floor ? yard_colour : palette::wood;
}

/// Adds a wooden floor, and the planks on it.
void add_deck(std::vector<Prop<2>>& props, const Prop<2>& deck) {
  props.push_back(deck);
  const Vec2 size = deck.body.shape.get_if<Box2>()->size;
  for (int i = 0; i < static_cast<int>(size.x / plank_width); ++i) {
    const Vec2 offset = {(static_cast<float>(i) + 0.5f) * plank_width - size.x / 2, 0};
    props.push_back({.body = {.shape = Box2{{plank_width - 2, size.y - 6}}, .position = deck.body.position + offset},
                     .colour = palette::pale_wood,
                     .role = Role::paint});
    if (deck.previous) props.back().previous = deck.previous->position + offset;
  }
}

class HordeSample final : public Sample {
 public:
  HordeSample() {
    const auto [min, max] = Horde::pit;
    scenery_.push_back(
        {.body = {.shape = Box2{max - min}, .position = (min + max) / 2}, .colour = pit_colour, .role = Role::paint});
    for (const ColliderDef2& body : Horde::level()) {
      const Prop<2> prop = {.body = body, .colour = level_colour(body)};
      body.tag == Horde::bridge_floor ? add_deck(scenery_, prop) : scenery_.push_back(prop);
    }
  }

  void tick(const Hands& hands, float dt) override {
    previous_raft_ = raft().position;
    horde_.update(hands.stick, dt);
    stood_on_.at(underfoot()) = true;
    most_bites_ = std::max(most_bites_, bites());
    crushes_ += count_chasers([&](CharacterId id) { return horde_.scene().last_step(id).crushed; });
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    const Hero<2> hero = {.prop = figure_of(horde_.hero(), palette::blue),
                          .ground = hero_state().ground,
                          .contacts = horde_.scene().last_step(horde_.hero()).contacts};
    View<2> view = {.scenery = scenery_, .hero = hero, .camera = {.level = {.max = Horde::yard}}};
    add_deck(view.actors, {.body = raft(), .colour = palette::wood, .previous = previous_raft_});
    for (const CharacterId id : horde_.crates()) view.actors.push_back(figure_of(id, palette::wood));
    for (const CharacterId id : horde_.chasers())
      view.actors.push_back(figure_of(id, horde_.bites(id) ? palette::coral : palette::green));
    return view;
  }

  std::vector<HudLine> hud() const override {
    return {{"through the door", std::to_string(through_the_door())},
            {"biting", std::to_string(bites())},
            {"fell into the pit", std::to_string(horde_.falls())},
            {"underfoot", floor_names.at(underfoot())}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{}; }

  std::optional<Hands> route() override {
    if (leg_ == horde_legs.size() || ++route_ticks_ > most_route_ticks) return std::nullopt;
    const Crossing& leg = horde_legs[leg_];
    is_under_way_ = is_under_way_ || !leg.waits_for_raft || leg.waits_for_raft == raft().position;
    if (!is_under_way_) return Hands{};
    const Vec2 way = leg.to - hero_state().position;
    if (length(way) < leg_reach) {
      ++leg_;
      is_under_way_ = false;
    }
    return Hands{.stick = normalized(way)};
  }

  Verdict verdict() const override {
    if (stood_on_[0]) return {false, "the hero fell into the pit"};
    if (leg_ < horde_legs.size() || !stood_on_[Horde::raft_floor] || !stood_on_[Horde::bridge_floor])
      return {false, "the hero did not get over the pit and back"};
    return {through_the_door() > 200 && horde_.falls() > 0 && most_bites_ > 0 && crushes_ == 0,
            "took the raft and the bridge; " + std::to_string(through_the_door()) + " chasers are through the door, " +
                std::to_string(horde_.falls()) + " fell into the pit, up to " + std::to_string(most_bites_) +
                " bit at once, and " + std::to_string(crushes_) + " were crushed"};
  }

 private:
  const CharacterState2& hero_state() const { return horde_.scene().state(horde_.hero()); }
  ColliderDef2 raft() const { return *horde_.scene().world().get(horde_.raft()); }
  std::size_t underfoot() const {
    const Touch2* floor = horde_.scene().last_step(horde_.hero()).contacts.find(Side::floor);
    return floor != nullptr ? static_cast<std::size_t>(floor->tag) : 0;
  }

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
  Vec2 previous_raft_ = raft().position;
  std::array<bool, floor_names.size()> stood_on_ = {};
  int most_bites_ = 0;
  int crushes_ = 0;
  int route_ticks_ = 0;
  std::size_t leg_ = 0;
  bool is_under_way_ = false;
};

}  // namespace

std::unique_ptr<Sample> make_horde() { return std::make_unique<HordeSample>(); }

}  // namespace sidle::samples
