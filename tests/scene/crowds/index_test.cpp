// A scene's queries find every character where it is, whatever has happened since the last tick.
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "scene/crowds/plaza.hpp"
#include "support/dice.hpp"

namespace sidle::staging {
namespace {

template <class S>
using CharacterQueries = OnStage<S>;
TYPED_TEST_SUITE(CharacterQueries, Plazas);

TYPED_TEST(CharacterQueries, AnOverlapListsJustThoseWhoAreThere) {
  TypeParam& s = *this;
  test::Dice dice(1);
  s.add_block({-10, -10}, 15, 15, 1.4f, 70);
  Snapshot<TypeParam::dimension> earlier;
  s.scene.save(earlier);
  std::vector<CharacterId> earlier_walkers = s.walkers;
  for (int round = 0; round < 600; ++round) {
    const CharacterId one = s.walkers[dice.below(s.walkers.size())];
    const Vec2 spot = {dice.between(-12, 12), dice.between(-12, 12)};
    const std::array<std::function<void()>, 8> deeds = {[&] { s.scene.teleport(one, s.at(spot)); },
                                                        [&] { s.add_walker(spot, 70); },
                                                        [&] { s.scene.set_enabled(one, !s.scene.is_enabled(one)); },
                                                        [&] { std::erase(s.walkers, one), s.scene.remove(one); },
                                                        [&] { s.head_for(one, spot, 40), s.scene.tick(dt); },
                                                        [&] { s.scene.shift_origin(s.at(spot / 10)); },
                                                        [&] { s.scene.save(earlier), earlier_walkers = s.walkers; },
                                                        [&] { s.scene.restore(earlier), s.walkers = earlier_walkers; }};
    deeds[dice.below(deeds.size())]();

    std::array<Contact<TypeParam::dimension>, 64> found;
    const std::size_t count = s.scene.overlap(Ball<TypeParam::dimension>{2}, s.at(spot), found);
    const auto is_listed = [&](CharacterId id) {
      return std::any_of(found.begin(), found.begin() + count, [&](const auto& hit) { return hit.character == id; });
    };
    for (const CharacterId id : s.walkers) {
      const float depth = 2 + s.radius - length(s.spot_of(id) - spot);
      if (std::abs(depth) < 0.05f) continue;
      ASSERT_EQ(is_listed(id), depth > 0 && s.scene.is_enabled(id)) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace sidle::staging
