// The properties, classes and names by which map makers speak to grid walkers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/map.hpp>
#include <sidle/walk_grid.hpp>

namespace sidle::levels {

/// Which floor each layer is on. It throws a `Refusal` for a floor that cannot be.
class FloorPlan {
 public:
  explicit FloorPlan(const Map& map);

  int count() const { return count_; }
  int floor_of(std::size_t layer) const { return layers_[layer].floor; }
  /// Whether the layer's tiles are ground on its floor.
  bool bears(std::size_t layer) const { return layers_[layer].bears; }
  /// Whether the lowest floor too has ground only where a tile is, as in grid-engine.
  bool has_char_layers() const { return !names_.empty(); }
  /// By its `ge_charLayer` or its number.
  int floor_named(std::string_view name) const;

 private:
  struct Layer {
    int floor = 0;
    bool bears = false;
  };

  std::vector<Layer> layers_;
  std::vector<std::string> names_;
  int count_ = 1;
};

/// What a kind of tile or an object says.
struct WalkMarks {
  WalkTile tile = {};
  bool is_solid = false;     ///< By a property of its own.
  std::string warning = {};  ///< Why a mark of it cannot act.

  /// Whether the marks take the place of a solidity that it has from its layer or its shapes.
  bool replace_shapes() const { return tile != WalkTile{} && !is_solid; }
};

/// For something on `floor` in this layer.
WalkMarks walk_marks_of(const Properties& properties, std::string_view name, std::string_view type,
                        const MapLayer& layer, int floor, const FloorPlan& plan);

/// With its sides and its ledge mirrored as the tile is.
WalkTile flipped(WalkTile marks, Tile tile);

}  // namespace sidle::levels
