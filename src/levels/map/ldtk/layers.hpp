// The layers of an LDtk level.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// What the ids of the tiles that are painted on an IntGrid layer have added, to tell them from its values.
inline constexpr std::uint32_t painted_tile_bit = 1U << 28U;

/// Reads the layers of one project.
class LayerReader {
 public:
  LayerReader(const Json& definitions, Budgets& budgets);

  DraftLayer read(const Json& instance);

 private:
  using Definitions = std::map<std::uint64_t, Json>;
  struct Notes;

  static Definitions by_uid(const Json& array);
  static const Json& definition(const Definitions& definitions, const Json& uid);
  /// An absent value if there is none.
  static Json find(const Definitions& definitions, const Json& uid);

  DraftObject read_entity(const Json& entity, const MapLayer& layer);
  void read_values(const Json& instance, MapLayer& layer);
  void name_values(const Json& layer_definition, Notes& notes);
  void read_tileset(const Json& instance, bool is_painted, Vec2 cell_size, Notes& notes);
  void read_drawn_tiles(const Json& instance, MapLayer& layer);
  void lay_tiles(const Notes& notes, DraftLayer& draft);

  Definitions layers_;
  Definitions tilesets_;
  Definitions entities_;
  std::set<std::uint64_t> used_tilesets_;
  Budgets& budgets_;
};

}  // namespace sidle::levels
