// The solid tiles of one layer, as a grid.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "levels/map/conventions.hpp"
#include "levels/map/shaper.hpp"

namespace sidle::levels {

/// What was found solid in a layer.
struct Tally {
  std::size_t count = 0;
  std::set<std::string> reasons = {};
};

/// Judges each kind of tile once. All that it is given must outlive it.
class LayerGrid {
 public:
  LayerGrid(const DraftLayer& draft, const Judge& judge, Shaper& shaper, Budgets& budgets);

  const Tally& tally() const { return tally_; }
  TileGrid grid(bool solid_outside) const;

 private:
  Tile resolve(Tile tile);
  void add_kind(std::uint32_t id, const std::vector<Figure>& figures, const Affine& frame, const Solidity& solidity);

  const DraftLayer& draft_;
  const Judge& judge_;
  Shaper& shaper_;
  Budgets& budgets_;
  std::map<std::uint32_t, Solidity> solidities_;  // by id
  std::map<std::uint64_t, Tile> grid_tiles_;      // by id and flips
  std::set<std::uint32_t> kind_ids_;
  std::vector<TileKind> kinds_;
  Tally tally_;
};

/// A grid without tiles, or a refusal.
TileGrid empty_grid(const TileGridDef& def);

}  // namespace sidle::levels
