// A crush is foretold: `would_crush` names the first character that the tick crushes, and that the collider is pressed
// into or that the tick would not crush without its move. It is exact.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// `props` are by their place in the script, and `ids` name them. One moving collider is asked about in each tick.
template <int D>
void check_foretelling(const Script<D>& so_far, const Scene<D>& before, const Scene<D>& after,
                       const std::vector<Prop<D>>& props, std::span<const ColliderId> ids, Judge& judge) {
  if (judge.tick == 0 || props.empty()) return;
  const std::size_t place = judge.tick % props.size();
  if (!props[place].target) return;
  const ColliderId id = ids[place];
  std::vector<CharacterEntry<D>> characters(after.read_characters({}));
  after.read_characters(characters);
  std::optional<Scene<D>> unmoved;
  const auto is_its_victim = [&](const CharacterEntry<D>& character) {
    const auto& crushers = character.state.ride.crushers;
    if (!after.last_step(character.id).crushed) return false;
    if (std::find(crushers.begin(), crushers.end(), id) != crushers.end()) return true;
    if (!unmoved) {
      unmoved = before;
      unmoved->move_to(id, Pose<D>(props[place].position, props[place].rotation));
      unmoved->tick(so_far.dt);
    }
    return !unmoved->last_step(character.id).crushed;
  };
  const auto victim = std::find_if(characters.begin(), characters.end(), is_its_victim);
  const CharacterId expected = victim != characters.end() ? victim->id : CharacterId{};
  const Pose<D> goal = *props[place].target;
  judge.expect(expected ? "whom a move crushes is foretold" : "a move that crushes nobody is known not to",
               before.would_crush(id, goal) == expected, [&] {
                 return text(code_before_last_tick(so_far, "scene"), "EXPECT_EQ(scene.would_crush(", id, ", ", goal,
                             "), (CharacterId{", static_cast<int>(expected.index), ", ",
                             static_cast<int>(expected.generation), "}));\n");
               });
}

}  // namespace

template <int D>
void check_a_crush_is_foretold(const Move<D>& move, Judge& judge) {
  const History<D>& history = move.history;
  if (history.character != 0 || move.moment.is_still()) return;
  check_foretelling<D>(history.so_far(), history.before, history.after.scene, move.moment.props,
                       history.after.colliders, judge);
}

template <int D>
void check_a_crush_in_a_crowd_is_foretold(const CrowdTick<D>& tick, Judge& judge) {
  if (tick.is_still || !tick.is_in_range) return;
  check_foretelling<D>(tick.so_far(), tick.before, tick.after, tick.parts[0].moment.props, tick.colliders, judge);
}

template void check_a_crush_is_foretold(const Move<2>&, Judge&);
template void check_a_crush_is_foretold(const Move<3>&, Judge&);
template void check_a_crush_in_a_crowd_is_foretold(const CrowdTick<2>&, Judge&);
template void check_a_crush_in_a_crowd_is_foretold(const CrowdTick<3>&, Judge&);

}  // namespace sidle::soak
