// The tilesets and templates that a Tiled map refers to. Each file is read once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "levels/file.hpp"
#include "levels/map/tiled/classes.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/map/tiled/object.hpp"
#include "levels/map/tiled/tileset.hpp"

namespace sidle::levels {

/// All that it is given must outlive it. `result` gets files and warnings, and `shared` may be null.
class References {
 public:
  References(const std::filesystem::path& map, Vec2 map_tile_size, const Files& files, Classes& classes,
             Budgets& budgets, Map& result, SharedFiles* shared)
      : map_folder_(map.parent_path()),
        map_tile_size_(map_tile_size),
        files_(files),
        classes_(classes),
        budgets_(budgets),
        result_(result),
        shared_(shared) {}

  /// Those of `owner`, a map or a template in `file`.
  Tilesets tilesets(const Element& owner, const std::filesystem::path& file);

  /// `object` is in `file`, which has these tilesets unless it is one.
  FullObject object(const Element& object, const std::filesystem::path& file, const Tilesets* tilesets);

 private:
  struct Template {
    Element root = {};
    Tilesets tilesets = {};
    FullObject object = {};  // points into the others
  };

  Element read_document(const std::filesystem::path& path, std::string_view tag);
  std::shared_ptr<const Tileset> tileset(const Element& element, const std::filesystem::path& file);
  std::shared_ptr<const Tileset> tileset_file(const std::filesystem::path& path, const std::filesystem::path& identity);
  FullObject tile_shape(const Element& shape, const std::filesystem::path& file);
  std::shared_ptr<const Template> read_template(Element root, const std::filesystem::path& file);

  template <class Value, class Read>
  const Value& follow(const Element& referrer, const std::filesystem::path& file, std::string_view tag,
                      std::map<std::filesystem::path, Value>& known, const Read& read);

  std::filesystem::path map_folder_;
  Vec2 map_tile_size_;
  const Files& files_;
  Classes& classes_;
  Budgets& budgets_;
  Map& result_;
  SharedFiles* shared_;
  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::filesystem::path, std::shared_ptr<const Template>> templates_;
  std::set<std::pair<std::filesystem::path, std::string>> broken_templates_;  // a file, and its reference
  std::vector<std::filesystem::path> chain_;                                  // the files that are being read
};

}  // namespace sidle::levels
