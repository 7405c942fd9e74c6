// The classes of a Tiled project. A map does not name its project, and leaves out every member that has its default.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "levels/file.hpp"
#include "levels/map/tiled/property.hpp"
#include "levels/map/tiled/shared_files.hpp"

namespace sidle::levels {

struct ClassTable {
  struct Class {
    std::vector<std::string> uses = {};
    PropertyList members = {};
  };

  std::multimap<std::string, Class, std::less<>> classes = {};
  std::string origin = {};
};

/// Unless the project is named, it is looked for only when the first class is needed.
class Classes {
 public:
  /// All references must outlive it. `result` gets files and warnings, and `shared` may be null.
  Classes(std::filesystem::path map, std::filesystem::path project, const Files& files, Budgets& budgets, Map& result,
          SharedFiles* shared);

  /// The members of the class with this name that is for this use: "map", "layer", "object", "tile" or "property".
  /// None if there is no such class.
  const PropertyList& defaults(std::string_view name, std::string_view use);

  /// The properties that count, as text, and with the defaults of the members that they leave out.
  /// `referring`, if given, gets the names of those that refer to objects.
  Properties as_text(const PropertySources& sources, std::vector<std::string>* referring = nullptr);

  /// The same text for any two maps whose classes are the same.
  const std::string& origin() { return table().origin; }

 private:
  using Class = ClassTable::Class;

  const ClassTable& table();
  void search();
  void read_project(const Json& project, const std::filesystem::path& path);
  void read_object_types(const std::filesystem::path& path);
  std::filesystem::path way_to(const std::filesystem::path& file) const;
  void add(std::string_view name, Class type, const std::filesystem::path& file);
  void warn(const std::filesystem::path& project, const std::string& cause);
  void write(const std::string& name, const Property& property, const Property& declared_as, int depth, Properties& out,
             std::vector<std::string>* referring);

  std::filesystem::path map_;
  std::filesystem::path project_;
  const Files& files_;
  Budgets& budgets_;
  Map& result_;
  SharedFiles* shared_;
  ClassTable unfinished_;
  std::shared_ptr<const ClassTable> table_;
};

}  // namespace sidle::levels
