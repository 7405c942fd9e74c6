// Plays a script in a scene.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "soak/scenes/script.hpp"

namespace sidle::soak {

/// A copy goes on by itself from the same moment. The script must outlive it.
template <int D>
class Play {
 public:
  explicit Play(const Script<D>& script, const WorldOptions& options = {});

  /// Does all that comes before the next tick, which is the caller's to run. After the last, the script starts over.
  void prepare();

  Scene<D> scene;
  std::vector<ColliderId> colliders;            ///< In the order of the script.
  std::vector<CharacterId> characters;          ///< The same.
  std::vector<std::optional<Pose<D>>> targets;  ///< Where each collider goes in the next tick.
  std::vector<Input<D>> inputs;                 ///< Of each character, for the next tick.

 private:
  void act(const ColliderAction<D>& action);
  void act(const CharacterAction<D>& action);
  void roll_back();

  const Script<D>* script_;
  std::vector<Motor> motors_;
  std::size_t next_tick_ = 0;
};

}  // namespace sidle::soak
