// What all levels of an LDtk project share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// The items of an array of definitions.
class ByUid {
 public:
  explicit ByUid(const Json& array);

  /// Refuses a uid that none has.
  const Json& at(const Json& uid) const;
  /// An absent value if there is none.
  const Json& find(const Json& uid) const;

  const std::map<std::uint64_t, Json>& all() const { return items_; }

 private:
  std::map<std::uint64_t, Json> items_;
  Json none_ = Json::parse("null");
};

/// Made once for a project. Any number of threads may read levels with it.
class Definitions {
 public:
  /// `project` is the path of the file that has them.
  Definitions(const Json& definitions, const std::filesystem::path& project);

  const ByUid& layers() const { return layers_; }
  const ByUid& tilesets() const { return tilesets_; }
  const ByUid& entities() const { return entities_; }

  /// Null if no tileset has this uid.
  const sidle::Tileset* art(const Json& uid) const;

  /// What `make` gives, or gave for an earlier layer with this key. It may ask `reading`.
  std::shared_ptr<const TileCatalogue> catalogue(const std::string& key, Reading& reading,
                                                 const std::function<TileCatalogue()>& make) const;

 private:
  struct Known {
    std::shared_ptr<const TileCatalogue> catalogue;
    bool readings_differ = false;
  };

  ByUid layers_;
  ByUid tilesets_;
  ByUid entities_;
  std::map<std::string, sidle::Tileset> art_;  // by uid
  mutable std::mutex mutex_;
  mutable std::map<std::string, Known> known_;
};

/// A number that matters for drawing alone, or the fallback for any other value.
float art_number(const Json& number, float fallback = 0);

}  // namespace sidle::levels
