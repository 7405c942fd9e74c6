// The solid tiles of one layer, or its zones, as a grid.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "levels/map/conventions.hpp"
#include "levels/map/shaper.hpp"
#include "levels/map/tile_rows.hpp"

namespace sidle::levels {

/// What was found solid in a layer.
struct Tally {
  std::size_t count = 0;
  std::set<std::string> reasons = {};
};

/// Judges each kind of tile once. All that it is given must outlive it.
class LayerGrid {
 public:
  /// Of the solid tiles.
  LayerGrid(const DraftLayer& draft, const Judge& judge, Shaper& shaper, Budgets& budgets);

  /// The same layer's triggers and floors, if it has any.
  std::optional<LayerGrid> zones() const;
  /// One for each thing that the layer's maker should know.
  std::set<std::string_view> warnings() const;

  const Tally& tally() const { return tally_; }
  /// The tiles that no cell can hold: those off the grid, and those under a tile of another shape.
  const std::vector<ColliderDef2>& loose_tiles() const { return loose_tiles_; }

  /// A grid of solids also knows the tiles that the layer does not use, since the game may put them there.
  /// These count against `spare`, and if they are too many, the map loads without them.
  TileGrid grid(bool solid_outside, Budgets& spare);
  /// Visits the cells of the grid that hold a tile with one of these layer bits.
  void for_each_cell_on(std::uint32_t layers, const std::function<void(Cell)>& visit);
  bool lacks_unused_tiles() const { return lacks_unused_tiles_; }

 private:
  struct Occupant {
    Tile tile = {};  // as the grid holds it
    const Verdict* verdict = nullptr;
    bool has_shapes = false;
  };

  using Verdicts = std::map<std::uint32_t, Verdict>;  // by id

  LayerGrid(const LayerGrid& solids, Verdicts verdicts);

  void find_tiles();
  Body body_of(const Verdict& verdict) const;
  const Verdict& verdict_of(std::uint32_t id);
  const Occupant& occupant_of(Tile tile);
  Occupant resolve(Tile tile);
  bool add_kind(std::uint32_t id, const TileNotes& notes, Tile flips, const Body& body);
  void count_cells();
  void add_extra(const ExtraTile& extra);
  void add_loose(const ExtraTile& extra);
  void describe_unused_tiles(TileGridDef& def, Budgets& spare) const;
  void take_chunks();
  template <class Visit>
  void for_each_held_run(const Visit& visit);

  const DraftLayer& draft_;
  const Judge& judge_;
  Shaper& shaper_;
  Budgets& budgets_;
  const TileRows* rows_;
  bool holds_zones_ = false;
  Verdicts verdicts_;
  std::unordered_map<const TileNotes*, std::uint32_t> first_ids_;      // of the tiles with these notes
  std::unordered_map<std::uint64_t, Occupant> occupants_;              // by id and flips
  std::unordered_map<const TileRows::Row*, std::size_t> held_counts_;  // for looking up alone
  std::map<Cell, Occupant, RowByRow> extras_;                          // in place of what the rows have
  std::set<std::uint32_t> kind_ids_;
  std::vector<TileKind> kinds_;
  std::vector<ColliderDef2> loose_tiles_;
  Tally tally_;
  bool lacks_unused_tiles_ = false;
};

/// A grid without tiles, or a refusal.
TileGrid empty_grid(const TileGridDef& def);

}  // namespace sidle::levels
