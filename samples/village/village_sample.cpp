#include <array>
#include <cmath>

#include "palette.hpp"
#include "sample.hpp"
#include "village/village.hpp"
#include "village/village_look.hpp"
#include "village/village_map.hpp"

namespace sidle::samples {
namespace village {
namespace {

constexpr float view_rows = 19;
constexpr float dead_zone = 0.4f;
constexpr std::array<Colour, 4> coats = {palette::gold, palette::purple, palette::coral, 0x2f8f9d};
constexpr Colour hide = 0x8a6a4c;
constexpr Colour wood = 0xb9926a;

/// The route holds these keys until the player sets out for that cell, or is refused for that reason.
struct Leg {
  Heading keys = {};
  Cell until = {-1, -1};
  GridRefusal or_until = GridRefusal::bad_call;
};

constexpr std::array<Leg, 8> legs = {{
    {.keys = {-1, 0}, .or_until = GridRefusal::outside},  // off the west end of the road
    {.keys = {1, 0}, .until = {8, 13}},
    {.keys = {0, 1}, .or_until = GridRefusal::solid},  // into the invisible wall across the south lane
    {.keys = {0, -1}, .until = {8, 13}},
    {.keys = {1, 0}, .until = {10, 13}},
    {.keys = {0, -1}, .until = {10, 12}},
    {.keys = {1, -1}, .until = {15, 11}},  // aslant along a house
    {.keys = {1, 1}, .until = {17, 13}},
}};
constexpr int tick_limit = 3600;

int key_of(float tilt) {
  if (std::abs(tilt) < dead_zone) return 0;
  return tilt > 0 ? 1 : -1;
}

const char* words_for(GridRefusal refusal) {
  if (refusal == GridRefusal::solid) return "a wall";
  if (refusal == GridRefusal::reserved) return "a villager, a crate or the ox";
  return refusal == GridRefusal::outside ? "the map's edge" : "nothing";
}

std::string words_for(Cell cell) { return std::to_string(cell.x) + ", " + std::to_string(cell.y); }

class VillageSample : public Sample {
 public:
  void tick(const Hands& hands, float dt) override {
    before_ = game_;
    game_.tick({key_of(hands.stick.x), key_of(hands.stick.y)}, dt);
  }

  void restart() override { *this = {}; }

  std::variant<View<2>, View<3>> view() const override {
    View<2> view = {
        .scenery = scenery_,
        .hero = {.prop = figure(game_.player(), before_.player(), palette::blue), .contacts = refused_sides()},
        .camera = {.level = map_.bounds, .view_height = view_rows * map_.tile_size.y}};
    for (std::size_t i = 0; i < game_.villagers().size(); ++i) {
      view.actors.push_back(
          figure(game_.villagers()[i].walker, before_.villagers()[i].walker, coats[i % coats.size()]));
    }
    for (std::size_t i = 0; i < game_.oxen().size(); ++i) {
      view.actors.push_back(figure(game_.oxen()[i].walker, before_.oxen()[i].walker, hide));
    }
    for (std::size_t i = 0; i < game_.crates().size(); ++i) {
      view.actors.push_back(figure(game_.crates()[i], before_.crates()[i], wood));
      view.actors.back().body.shape = Box2{map_.tile_size * 0.84f};
    }
    return view;
  }

  std::vector<HudLine> hud() const override {
    return {{"walker", game_.player().is_moving() ? "moving" : "idle"},
            {"cell", words_for(game_.player().cell)},
            {"steps", std::to_string(game_.steps())},
            {"blocked by", words_for(game_.refusal())}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<2>{}; }

  std::optional<Hands> route() override {
    if (++route_ticks_ > tick_limit) return std::nullopt;
    if (leg_ < legs.size() && (game_.player().target == legs[leg_].until || game_.refusal() == legs[leg_].or_until))
      ++leg_;
    if (leg_ == legs.size()) return game_.player().is_moving() ? std::optional(Hands{}) : std::nullopt;
    return Hands{.stick = {static_cast<float>(legs[leg_].keys.x), static_cast<float>(legs[leg_].keys.y)}};
  }

  Verdict verdict() const override {
    if (leg_ < legs.size() || game_.player().cell != legs.back().until)
      return {false, "got no further than the cell " + words_for(game_.player().cell)};
    return {true, "met the map's edge and an invisible wall, slid along a house, and reached the well in " +
                      std::to_string(game_.steps()) + " steps"};
  }

 private:
  Prop<2> figure(const GridWalker& now, const GridWalker& before, Colour coat) const {
    const float radius = 0.42f * map_.tile_size.x * static_cast<float>(now.body.width);
    return {.body = {.shape = Circle2{.radius = radius}, .position = game_.position(now)},
            .colour = coat,
            .previous = game_.position(before)};
  }

  /// A walker touches nothing, so these are the edges of its cell that it asked in vain to cross.
  Contacts2 refused_sides() const {
    Contacts2 contacts;
    const Vec2 facing = to_vec2(game_.player().facing);
    for (const Vec2 side : {Vec2{facing.x, 0}, Vec2{0, facing.y}}) {
      if (game_.refusal() == GridRefusal::none || side == Vec2{}) continue;
      Touch2 touch;
      touch.point = game_.position(game_.player()) + side * (map_.tile_size.x / 2);
      touch.normal = -side;
      contacts.push_back(touch);
    }
    return contacts;
  }

  Map map_ = load_village();
  std::vector<Prop<2>> scenery_ = scenery_of(map_);
  Game game_{map_};
  Game before_ = game_;
  std::size_t leg_ = 0;
  int route_ticks_ = 0;
};

}  // namespace
}  // namespace village

std::unique_ptr<Sample> make_village() { return std::make_unique<village::VillageSample>(); }

}  // namespace sidle::samples
