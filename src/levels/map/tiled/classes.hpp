// The classes of a Tiled project. A map does not name its project, and leaves out every member that has its default.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "levels/file.hpp"
#include "levels/map/tiled/property.hpp"

namespace sidle::levels {

/// Unless the project is named, it is looked for only when the first class is needed.
class Classes {
 public:
  /// The files, the budgets and the warnings must outlive it.
  Classes(std::filesystem::path map, const std::filesystem::path& project, const Files& files, Budgets& budgets,
          std::vector<std::string>& warnings);

  /// The members of the class with this name that is for this use: "map", "layer", "object", "tile" or "property".
  /// None if there is no such class.
  const PropertyList& defaults(std::string_view name, std::string_view use);

  /// The properties that count, as text, and with the defaults of the members that they leave out.
  Properties as_text(const PropertySources& sources);

 private:
  struct Class {
    std::vector<std::string> uses = {};
    PropertyList members = {};
  };

  void search();
  void read_project(const Json& project, const std::filesystem::path& path);
  void read_object_types(const std::filesystem::path& path);
  void add(std::string_view name, Class type, const std::filesystem::path& file);
  void warn(const std::filesystem::path& project, const std::string& cause);
  void write(const std::string& name, const Property& property, std::string_view class_name, int depth,
             Properties& out);

  std::filesystem::path map_;
  const Files& files_;
  Budgets& budgets_;
  std::vector<std::string>& warnings_;
  bool has_searched_;
  std::multimap<std::string, Class, std::less<>> classes_;
};

}  // namespace sidle::levels
