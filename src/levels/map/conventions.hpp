// What map makers usually mean to be solid.
#pragma once

#include <string>

#include <sidle/map.hpp>

#include "levels/map/draft.hpp"

namespace sidle::levels {

/// The side from which a one-way shape blocks.
inline constexpr Vec2 from_above = {0, -1};

/// Whether a class or a property says that something is one-way.
bool marks_one_way(std::string_view type, const Properties& properties);

/// The property or class that makes something solid in any layer, in words; empty if there is none.
std::string solid_mark(std::string_view type, const Properties& properties);

/// Whether one of `names` is that of the layer or of a group that holds it.
bool is_among(const DraftLayer& layer, const std::vector<std::string>& names);

struct Verdict {
  Solidity solidity = {};
  std::string reason = {};  ///< Why it is solid, if it is.
};

/// Decides for the tiles and objects of one layer. The layer and the options must outlive it.
class Judge {
 public:
  Judge(const DraftLayer& layer, const MapOptions& options);

  /// Why the layer as a whole is solid; empty if it is not.
  const std::string& layer_reason() const { return layer_reason_; }

  Verdict tile(std::uint32_t id, const TileNotes& notes) const;
  Verdict object(const DraftObject& draft) const;

 private:
  Verdict decide(MapItem item, const std::string& reason) const;

  const MapLayer& layer_;
  const MapOptions& options_;
  bool considered_;
  bool all_one_way_;
  std::string layer_reason_;
};

}  // namespace sidle::levels
