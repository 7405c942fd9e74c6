// The tilesets and templates that a Tiled map refers to. Each file is read once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "levels/map/tiled/element.hpp"
#include "levels/map/tiled/tileset.hpp"

namespace sidle::levels {

/// An object with what its template gives it.
struct FullObject {
  Element element = {};
  Tile flips = {};
  TileSource tile = {};  ///< Without a tileset if it is no tile object.
};

class References {
 public:
  References(Vec2 map_tile_size, Budgets& budgets) : map_tile_size_(map_tile_size), budgets_(budgets) {}

  /// Those of `owner`, a map or a template in `file`.
  Tilesets tilesets(const Element& owner, const std::filesystem::path& file);

  /// `object` is in `file`, which has these tilesets.
  FullObject object(const Element& object, const std::filesystem::path& file, const Tilesets& tilesets);

 private:
  std::shared_ptr<const Tileset> tileset(const Element& element, const std::filesystem::path& file);
  FullObject template_object(const Element& root, const std::filesystem::path& file);

  template <class Value, class Read>
  const Value& follow(const Element& referrer, const std::filesystem::path& file, std::string_view tag,
                      std::map<std::filesystem::path, Value>& known, const Read& read);

  Vec2 map_tile_size_;
  Budgets& budgets_;
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::filesystem::path, FullObject> templates_;
  std::vector<Tilesets> template_tilesets_;   // keeps alive what `templates_` point to
  std::vector<std::filesystem::path> chain_;  // the files that are being read
};

}  // namespace sidle::levels
