// Finite: whatever settings and calls are accepted, every state is finite and within the outer limit, and its bytes
// and the scene's read back. The only tolerance is a rounding of the position at that limit.
#include "soak/laws/laws.hpp"

namespace sidle::soak {

template <int D>
void check_finite(const Move<D>& move, Judge& judge) {
  const History<D>& history = move.history;
  judge.expect("no call within the documented ranges is refused", history.refusal.empty(), [&] {
    return text("// ", history.refusal, "\ntesting::internal::CaptureStderr();\n",
                code_to_play(history.so_far(), "scene"), "EXPECT_EQ(testing::internal::GetCapturedStderr(), \"\");\n");
  });

  const Result<CharacterState<D>> read = CharacterState<D>::from_bytes(move.to.to_bytes());
  const bool is_finite = std::isfinite(largest_part(move.to.position) + largest_part(move.to.velocity));
  judge.expect("a state is finite, and its bytes read back", is_finite && read && *read == move.to, [&] {
    return move.test(text("const auto read = CharacterState", D, "::from_bytes(state.to_bytes());\n",
                          "EXPECT_TRUE(read && *read == state);\n"));
  });

  // A box's width is its size along x, whatever its `up`.
  const float size = move.body.is_box && move.body.up.y == 0 ? move.body.half_height : move.body.radius;
  // One that shrinks out there may stay where it is.
  const float limit = (1 + 0x1p-22f) * std::max(0x1p20f * size, largest_part(move.from.position));
  judge.expect("nobody passes the outer limit", !(largest_part(move.to.position) > limit), [&] {
    return move.test(
        text("for (int axis = 0; axis < ", D, "; ++axis) EXPECT_LE(std::abs(state.position[axis]), ", limit, ");\n"));
  });

  Snapshot<D> saved;
  move.after.save(saved);
  judge.expect("a scene's bytes read back", static_cast<bool>(Snapshot<D>::from_bytes(saved.to_bytes(), saved)), [&] {
    return move.test(text("Snapshot", D, " saved;\nscene.save(saved);\nEXPECT_TRUE(Snapshot", D,
                          "::from_bytes(saved.to_bytes(), saved));\n"));
  });
}

template void check_finite(const Move<2>&, Judge&);
template void check_finite(const Move<3>&, Judge&);

}  // namespace sidle::soak
