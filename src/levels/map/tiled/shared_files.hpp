// What the maps of a Tiled world have in common, so that it is not read again for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <sidle/map.hpp>

namespace sidle::levels {

/// Keeps the values that were last used. Any number of threads may use it.
template <class Value>
class RecentFiles {
 public:
  /// What `read` gives, or gave for this key. Either way `map` gets the files and the warnings that go with it.
  template <class Read>
  std::shared_ptr<const Value> get(const std::string& key, Map& map, const Read& read) {
    if (const std::shared_ptr<const Entry> known = find(key)) {
      map.files.insert(map.files.end(), known->files.begin(), known->files.end());
      map.warnings.insert(map.warnings.end(), known->warnings.begin(), known->warnings.end());
      return known->value;
    }
    const std::ptrdiff_t files = std::ssize(map.files);
    const std::ptrdiff_t warnings = std::ssize(map.warnings);
    Entry entry = {key, read(), {}, {}};
    entry.files.assign(map.files.begin() + files, map.files.end());
    entry.warnings.assign(map.warnings.begin() + warnings, map.warnings.end());
    keep(entry);
    return entry.value;
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Value> value;
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
  };

  std::shared_ptr<const Entry> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const auto& it) { return it->key == key; });
    if (found == entries_.end()) return nullptr;
    std::rotate(found, found + 1, entries_.end());
    return entries_.back();
  }

  void keep(Entry entry) {
    // More than the rooms around a character use, and few enough that memory does not grow with the world.
    constexpr std::size_t most_kept = 128;
    const std::scoped_lock lock(mutex_);
    if (entries_.size() == most_kept) entries_.erase(entries_.begin());
    entries_.push_back(std::make_shared<const Entry>(std::move(entry)));
  }

  std::mutex mutex_;
  std::vector<std::shared_ptr<const Entry>> entries_;  // the latest comes last
};

struct ClassTable;
struct Tileset;

struct SharedFiles {
  RecentFiles<ClassTable> projects;
  RecentFiles<Tileset> tilesets;
};

}  // namespace sidle::levels
