#include "player.hpp"

#include <ctime>

#include <algorithm>

#include "failure.hpp"

namespace sidle::cli {
namespace {

/// Unlike the wall clock, it stands still while other programs have the processor.
double processor_ns() { return static_cast<double>(std::clock()) * (1e9 / CLOCKS_PER_SEC); }

}  // namespace

template <int D>
Player<D>::Player(const Run<D>& run, std::span<const ColliderDef<D>> level, Simd simd)
    : run_(run),
      world_({.simd = simd, .on_error = [this](std::string_view message) { bad_call_ = message; }}),
      inputs_(run.spawns.size(), Input<D>{.move = Vec<D>{}}),
      rows_left_(run.inputs) {
  for (const ColliderDef<D>& collider : level) world_.add(collider);
  if (!bad_call_.empty()) throw Failure(bad_call_);
  for (const Vec<D> spawn : run.spawns) states_.push_back({.position = spawn, .up = run.up});
}

template <int D>
void Player<D>::advance() {
  const double start = processor_ns();
  const auto dt = static_cast<float>(1 / run_.tick_rate);
  const std::span<const InputRow<D>> rows = take_due_rows();
  for (const InputRow<D>& row : rows) {
    Input<D>& input = inputs_[row.character];
    input.move = row.move;
    input.jump = std::max(input.jump, row.jump);
    input.drop |= row.drop;
  }
  const Input<D>* input = inputs_.data();
  for (CharacterState<D>& state : states_) step(world_, run_.character, state, *input++, dt);
  for (const InputRow<D>& row : rows) {
    inputs_[row.character].jump = 0;
    inputs_[row.character].drop = false;
  }
  elapsed_ns_ += processor_ns() - start;

  if (!bad_call_.empty()) throw Failure("tick " + std::to_string(tick_) + ": " + bad_call_);
  ++tick_;
}

template <int D>
double Player<D>::ns_per_move() const {
  const double moves = static_cast<double>(states_.size()) * tick_;
  return moves > 0 ? elapsed_ns_ / moves : 0;
}

template <int D>
std::span<const InputRow<D>> Player<D>::take_due_rows() {
  std::size_t count = 0;
  while (count < rows_left_.size() && rows_left_[count].tick <= tick_) ++count;
  const std::span<const InputRow<D>> due = rows_left_.first(count);
  rows_left_ = rows_left_.subspan(count);
  return due;
}

template class Player<2>;
template class Player<3>;

}  // namespace sidle::cli
