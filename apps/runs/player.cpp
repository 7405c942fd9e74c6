#include "player.hpp"

#include <ctime>

#include <algorithm>
#include <chrono>
#include <utility>

#include "failure.hpp"

namespace sidle::cli {
namespace {

// A layer that the level does not use. Characters that leave it out of their masks pass through each other.
constexpr std::uint32_t character_layer = 1U << 31U;

/// Unlike the wall clock, it stands still while other programs have the processor.
double processor_ns() { return static_cast<double>(std::clock()) * (1e9 / CLOCKS_PER_SEC); }

double wall_ns() {
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

template <int D>
Player<D>::Player(const Run<D>& run, std::span<const ColliderDef<D>> level, Simd simd, ParallelFor parallel_for)
    : run_(run),
      tick_options_{std::move(parallel_for)},
      scene_({.simd = simd, .on_error = [this](std::string_view message) { bad_call_ = message; }}),
      inputs_(run.spawns.size()),
      rows_left_(run.inputs) {
  for (const ColliderDef<D>& collider : level) scene_.add(collider);
  for (const Platform<D>& platform : run.platforms) {
    Timetable<D> timetable(platform, run.tick_rate, run.up);
    const ColliderId id = scene_.add(timetable.collider());
    platforms_.push_back({id, std::move(timetable)});
  }
  add_characters();
  if (!bad_call_.empty()) throw Failure(bad_call_);
}

template <int D>
void Player<D>::advance() {
  const double start = now_ns();
  give_due_inputs();
  move_platforms();
  scene_.tick(static_cast<float>(1 / run_.tick_rate), tick_options_);
  const double spent = now_ns() - start;
  elapsed_ns_ += spent;
  slowest_tick_ns_ = std::max(slowest_tick_ns_, spent);

  if (!bad_call_.empty()) throw Failure("tick " + std::to_string(tick_) + ": " + bad_call_);
  ++tick_;
}

template <int D>
std::vector<CharacterState<D>> Player<D>::characters() const {
  std::vector<CharacterState<D>> states(characters_.size());
  std::ranges::transform(characters_, states.begin(), [&](CharacterId id) { return scene_.state(id); });
  return states;
}

template <int D>
double Player<D>::ns_per_move() const {
  const double moves = static_cast<double>(characters_.size()) * tick_;
  return moves > 0 ? elapsed_ns_ / moves : 0;
}

template <int D>
double Player<D>::now_ns() const {
  return tick_options_.parallel_for ? wall_ns() : processor_ns();
}

template <int D>
void Player<D>::add_characters() {
  CharacterSettings<D> settings = run_.character;
  settings.layer = character_layer;
  settings.mask = run_.characters_collide ? all_layers : ~character_layer;
  for (const Vec<D> spawn : run_.spawns) {
    const CharacterId id = scene_.add_character(settings, spawn);
    if (!id || !scene_.set_state(id, {.position = spawn, .up = run_.up})) return;
    scene_.set_input(id, {.move = Vec<D>{}});
    characters_.push_back(id);
  }
}

template <int D>
void Player<D>::give_due_inputs() {
  const std::span<const InputRow<D>> rows = take_due_rows();
  for (const InputRow<D>& row : rows) {
    Input<D>& input = inputs_[row.character];
    input.move = row.move;
    input.jump = std::max(input.jump, row.jump);
    input.drop |= row.drop;
    scene_.set_input(characters_[row.character], input);
  }
  for (const InputRow<D>& row : rows) inputs_[row.character] = {};
}

template <int D>
void Player<D>::move_platforms() {
  for (const auto& [id, timetable] : platforms_) {
    if (timetable.moves_at(tick_)) scene_.move_to(id, timetable.pose_at(tick_ + 1));
  }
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
