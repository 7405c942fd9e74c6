// Fences come in the order of a tree, which a copy of the scene or one from bytes does not share.
#include <array>
#include <utility>

#include <gtest/gtest.h>

#include "movement/checked_moves.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

template <int D>
CharacterId met_among(const std::array<Fence<D>, 2>& fences) {
  const World<D> world;
  const Filter filter;
  CharacterState<D> state;
  Step<D> step;
  step_character<D>({Access::data(world), filter, fences}, {.shape = Ball<D>{0.5f}, .gravity = 0}, state,
                    {.move = Vec<D>{.x = 1}}, 0.1f, step);
  return step.contacts.empty() ? CharacterId{} : step.contacts[0].character;
}

template <int D>
void expect_the_same_in_either_order() {
  std::array<Fence<D>, 2> fences = {
      {{.normal = {.x = -1}, .character = {12, 1}}, {.normal = {.x = -1}, .character = {5, 1}}}};
  const CharacterId first = met_among(fences);
  std::swap(fences[0], fences[1]);
  EXPECT_TRUE(first);
  EXPECT_EQ(met_among(fences), first);
}

TEST(TwinFences, TheirOrderDoesNotDecideWhoIsMet) {
  expect_the_same_in_either_order<2>();
  expect_the_same_in_either_order<3>();
}

}  // namespace
}  // namespace sidle::detail
