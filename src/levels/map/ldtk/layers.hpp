// The layers of an LDtk level.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/ldtk/definitions.hpp"

namespace sidle::levels {

/// What the ids of the tiles that are painted on an IntGrid layer have added, to tell them from its values.
inline constexpr std::uint32_t painted_tile_bit = 1U << 28U;

/// Reads the layers of one level, from the bottom up. All that it is given must outlive it.
class LayerReader {
 public:
  /// The tilesets that the layers use are added to `tilesets`.
  LayerReader(const Definitions& definitions, std::vector<sidle::Tileset>& tilesets, Budgets& budgets)
      : definitions_(definitions), tilesets_(tilesets), budgets_(budgets) {}

  DraftLayer read(const Json& instance);

 private:
  struct Notes;

  void read_entities(const Json& instance, DraftLayer& draft);
  DraftObject read_entity(const Json& entity, const MapLayer& layer);
  std::optional<Sprite> sprite_of_entity(const Json& entity, Vec2 size, Vec2 pivot);
  void read_tiles(const Json& instance, DraftLayer& draft);
  void read_values(const Json& instance, MapLayer& layer);
  TileCatalogue read_catalogue(const Json& instance, const MapLayer& layer);
  void name_values(const Json& layer_definition, Notes& notes);
  void read_tileset(const Json& instance, bool is_painted, Vec2 cell_size, Notes& notes);
  void read_drawn_tiles(const Json& instance, MapLayer& layer);
  void lay_tiles(DraftLayer& draft);
  std::optional<std::size_t> use_tileset(const Json& uid);

  const Definitions& definitions_;
  std::vector<sidle::Tileset>& tilesets_;
  Budgets& budgets_;
  std::map<const sidle::Tileset*, std::size_t> places_;  // in `tilesets_`; for looking up alone
  std::set<std::uint64_t> tagged_tilesets_;
  std::size_t object_count_ = 0;
};

}  // namespace sidle::levels
