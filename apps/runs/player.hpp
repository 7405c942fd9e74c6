// Plays a run, tick by tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <sidle/character.hpp>
#include <sidle/scene.hpp>
#include <sidle/simd.hpp>

#include "run.hpp"

namespace sidle::cli {

template <int D>
class Player {
 public:
  /// Puts the characters at their spawns among the level's colliders and the platforms. The run must outlive the
  /// player.
  Player(const Run<D>& run, std::span<const ColliderDef<D>> level, Simd simd = Simd::best,
         ParallelFor parallel_for = {});
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Plays one tick. Throws a `Failure` if the library reports a bad call.
  void advance();

  /// How many ticks were played.
  std::uint32_t tick() const { return tick_; }
  bool finished() const { return tick_ >= run_.ticks; }
  std::vector<CharacterState<D>> characters() const;
  const Scene<D>& scene() const { return scene_; }
  Scene<D>& scene() { return scene_; }
  Simd simd() const { return scene_.world().simd(); }
  /// The time spent in `advance`, over the moves made there; 0 before the first. It is processor time, or with a
  /// `parallel_for` wall time.
  double ns_per_move() const;
  /// The longest `advance`, by the same clock.
  double slowest_tick_ns() const { return slowest_tick_ns_; }

 private:
  struct ScheduledCollider {
    ColliderId id;
    Timetable<D> timetable;
  };

  double now_ns() const;
  void add_characters();
  void give_due_inputs();
  void move_platforms();
  std::span<const InputRow<D>> take_due_rows();

  const Run<D>& run_;
  TickOptions tick_options_;
  std::string bad_call_;
  Scene<D> scene_;
  std::vector<CharacterId> characters_;
  std::vector<ScheduledCollider> platforms_;
  std::vector<Input<D>> inputs_;  // where several rows of one tick and character add up
  std::span<const InputRow<D>> rows_left_;
  std::uint32_t tick_ = 0;
  double elapsed_ns_ = 0;
  double slowest_tick_ns_ = 0;
};

extern template class Player<2>;
extern template class Player<3>;

}  // namespace sidle::cli
