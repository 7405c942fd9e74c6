// What map makers usually mean to be solid.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/draft.hpp"
#include "levels/map/meaning.hpp"

namespace sidle::levels {

/// The side from which a one-way shape blocks.
inline constexpr Vec2 from_above = {0, -1};

/// Whether one of `names` is that of the layer or of a group that holds it.
bool is_among(const DraftLayer& layer, const std::vector<std::string>& names);

struct Verdict {
  Solidity solidity = {};
  std::string reason = {};        ///< Why it is solid, if it is.
  bool is_marked = false;         ///< Whether it says of itself that it is solid, and not just its layer.
  std::string_view warning = {};  ///< What its maker should know.
};

/// What a layer tells of the ground in other layers.
enum class Role {
  other,
  collision,  ///< It was made to hold what is solid.
  platforms,  ///< So the map is seen from the side.
  ground,     ///< By its name alone: solid from the side, and walked over from above.
};

/// Decides for the tiles and objects of one layer. The layer, the options and the reading must outlive it.
class Judge {
 public:
  Judge(const DraftLayer& layer, const MapOptions& options, Reading& reading);

  /// Why the layer as a whole is solid; empty if it is not.
  const std::string& layer_reason() const { return layer_reason_; }
  /// What its maker should know of the layer; empty if nothing.
  const std::string& warning() const { return warning_; }
  Role role() const;
  bool has_rule() const { return static_cast<bool>(options_.rule); }

  Verdict tile(std::uint32_t id, const TileNotes& notes) const;
  Verdict object(const DraftObject& draft) const;

 private:
  void judge_parallax();
  void find_meaning();
  Meaning meaning_of(const TileNotes& notes) const;
  std::string reason_of_tile(const TileNotes& notes, std::string_view group) const;
  Verdict decide(MapItem item, Verdict usual, std::optional<bool> one_way, const Meaning& meaning) const;

  const DraftLayer& draft_;
  const MapOptions& options_;
  Reading& reading_;
  bool considered_;
  bool is_chosen_;
  bool is_passable_;  // by a mark, which only an object's own mark overrules
  bool is_backdrop_ = false;
  bool all_one_way_;
  std::string layer_reason_;
  std::string warning_;
  std::optional<Meaning> meaning_;  // nothing in a layer that is only drawn
};

}  // namespace sidle::levels
