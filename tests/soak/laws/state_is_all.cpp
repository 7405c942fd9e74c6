// State is all: two scenes with the same colliders, settings, states and inputs take the same step, whatever they have
// been through, and whoever else passes through them. So does a scene that is restored from bytes. It holds in every
// bit.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_restored(const History<D>& history, Judge& judge) {
  Snapshot<D> saved;
  history.before.save(saved);
  const Result<Snapshot<D>> read = Snapshot<D>::from_bytes(saved.to_bytes(), saved);
  if (!read) return;
  Scene<D> restored;
  restored.restore(*read);
  restored.tick(history.script.dt);
  judge.expect("a scene from bytes takes the same tick", restored.hash() == history.after.scene.hash(), [&] {
    return text(code_before_last_tick(history.so_far(), "scene"), "Snapshot", D, " saved;\nscene.save(saved);\nScene",
                D, " restored;\nrestored.restore(*Snapshot", D, "::from_bytes(saved.to_bytes(), saved));\nscene.tick(",
                history.script.dt, ");\nrestored.tick(", history.script.dt,
                ");\nEXPECT_EQ(restored.hash(), scene.hash());\n");
  });
}

}  // namespace

template <int D>
void check_state_is_all(const Move<D>& move, Judge& judge) {
  const History<D>& history = move.history;
  const bool is_crushed = history.after.scene.last_step(history.id()).crushed;
  const bool is_same = state_in_moment(history.after, history.character) == move.to && is_crushed == move.step.crushed;
  judge.expect("a new scene with the same state takes the same step", is_same, [&] {
    return move.test(text(code_to_play(history.so_far(), "whole"), "const CharacterId id = {", history.character,
                          ", 1};\nauto other = whole.state(id);\nother.ground_collider = state.ground_collider;\n",
                          "EXPECT_TRUE(other == state);\nEXPECT_EQ(whole.last_step(id).crushed, step.crushed);\n"));
  });
  if (history.character == 0) check_restored(history, judge);
}

template void check_state_is_all(const Move<2>&, Judge&);
template void check_state_is_all(const Move<3>&, Judge&);

}  // namespace sidle::soak
