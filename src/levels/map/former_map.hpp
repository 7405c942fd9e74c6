// Leaves on a map's shapes what sidle 0.1 read in their place, so that its saves still open.
#pragma once

#include <cstddef>
#include <map>

#include "levels/map/assembly.hpp"

namespace sidle::levels {

/// `former` is null if 0.1 read the same colliders.
void note_former_reading(AssembledMap& now, const AssembledMap* former);

/// Spares the game's rule being asked in the former reading what it has just answered.
class RuleAnswers {
 public:
  /// Both give options that last as long as this and the given ones.
  MapOptions recording(const MapOptions& options);
  MapOptions replaying(const MapOptions& options) const;

 private:
  std::map<std::size_t, Solidity> answers_;  // by a hash of the item
};

}  // namespace sidle::levels
