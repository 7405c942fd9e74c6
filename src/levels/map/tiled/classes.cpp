#include "levels/map/tiled/classes.hpp"

#include <algorithm>

#include "levels/map/json_values.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_classes_of_a_name = 16;

Json project_in(const Files& files, const fs::path& path, Budgets& budgets) {
  budgets.files.take(1);
  Json project = parse_unknown_json(files.read(path, budgets.file_bytes));
  if (!project.is_object() || !(project["propertyTypes"].is_array() || project["folders"].is_array())) {
    throw Refusal("this is no Tiled project");
  }
  return project;
}

fs::path folder_of(const fs::path& file) {
  std::error_code error;
  return identity_of(fs::absolute(file, error).parent_path());
}

// Sorted by name. A folder that cannot be listed has none.
std::vector<fs::path> project_files_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const bool is_hidden = entry->path().filename().native().starts_with('.');
    if (!is_hidden && extension_of(entry->path()) == ".tiled-project") paths.push_back(entry->path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// A project without folders has all that lies below it.
bool lists_folder(const Json& project, const fs::path& path, const fs::path& folder) {
  const Json folders = project["folders"];
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const fs::path listed = identity_of(referenced_file(path, folders.item(i).text()));
    if (std::mismatch(listed.begin(), listed.end(), folder.begin(), folder.end()).first == listed.end()) return true;
  }
  return folders.size() == 0;
}

bool have_same_classes(const Json& a, const Json& b) {
  const auto same = [&](std::string_view key) { return a[key].as_text() == b[key].as_text(); };
  return same("propertyTypes") && same("objectTypesFile");
}

}  // namespace

Classes::Classes(fs::path map, fs::path project, const Files& files, Budgets& budgets, Map& result, SharedFiles* shared)
    : map_(std::move(map)),
      project_(std::move(project)),
      files_(files),
      budgets_(budgets),
      result_(result),
      shared_(shared) {
  if (!project_.empty()) table();
}

const ClassTable& Classes::table() {
  const auto read = [&] {
    if (!project_.empty()) {
      within("the project " + in_quotes(to_utf8(project_)),
             [&] { read_project(project_in(files_, project_, budgets_), project_); });
    } else if (files_.is_disk()) {
      search();
    }
    return std::make_shared<const ClassTable>(std::move(unfinished_));
  };
  if (!table_) table_ = shared_ != nullptr ? shared_->projects.get(to_utf8(map_.parent_path()), result_, read) : read();
  return *table_;
}

// From the map's folder to that of this file.
fs::path Classes::way_to(const fs::path& file) const {
  const auto folder = [&](const fs::path& path) { return files_.is_disk() ? folder_of(path) : path.parent_path(); };
  return folder(file).lexically_relative(folder(map_));
}

void Classes::warn(const fs::path& project, const std::string& cause) {
  result_.warnings.push_back(printable("the project " + in_quotes(to_utf8(project.filename())) + ": " + cause +
                                       "; name the map's project with --project or MapOptions::project"));
}

// The nearest project that has the map in one of its folders, or else lies beside it.
void Classes::search() {
  const fs::path home = folder_of(map_);
  std::vector<std::pair<fs::path, Json>> found;
  std::vector<std::pair<fs::path, Json>> beside;
  const auto attempt = [&](const fs::path& path, const auto& read) {
    try {
      read();
    } catch (const Refusal& refusal) {
      warn(path, std::string(refusal.what()) + "; so classes may lack their defaults");
    }
  };
  for (fs::path folder = home; found.empty(); folder = folder.parent_path()) {
    for (const fs::path& path : project_files_in(folder)) {
      attempt(path, [&] {
        const Json project = project_in(files_, path, budgets_);
        if (lists_folder(project, path, home)) found.emplace_back(path, project);
        if (folder == home) beside.emplace_back(path, project);
      });
    }
    if (!folder.has_relative_path()) break;
  }
  if (found.empty()) found = std::move(beside);
  if (found.empty()) return;
  const auto& first = found.front();
  for (const auto& [path, project] : found) {
    if (have_same_classes(project, first.second)) continue;
    warn(first.first, "it was taken for the map's, but " + in_quotes(to_utf8(path.filename())) + " has other classes");
  }
  attempt(first.first, [&] { read_project(first.second, first.first); });
}

// Before Tiled 1.9, a class was for properties alone, and the types of objects had a file of their own.
void Classes::read_project(const Json& project, const fs::path& path) {
  result_.files.push_back(path);
  unfinished_.origin = to_utf8(files_.identity(path)) + '\0' + to_utf8(way_to(path));
  const Json types = project["propertyTypes"];
  for (std::size_t i = 0; i < types.size(); ++i) {
    const Json type = types.item(i);
    if (type["type"].text_or("") != "class") continue;
    Class read = {.members = properties_from_json(type["members"], budgets_)};
    const Json uses = type["useAs"];
    for (std::size_t use = 0; use < uses.size(); ++use) read.uses.emplace_back(uses.item(use).text());
    if (!uses) read.uses = {"property"};
    add(type["name"].text(), std::move(read), path);
  }
  const std::string_view reference = project["objectTypesFile"].text_or("");
  if (reference.empty()) return;
  within("the object types " + in_quotes(reference), [&] { read_object_types(referenced_file(path, reference)); });
}

void Classes::read_object_types(const fs::path& path) {
  result_.files.push_back(path);
  const std::string bytes = files_.read(path, budgets_.file_bytes);
  if (is_xml(bytes)) {
    for (const Element& type : element_from_xml(bytes, "objecttypes", budgets_).children) {
      Class read = {.uses = {"object", "tile"}};
      for (const Element& member : type.children) {
        const std::string text(member.text("default"));
        read.members.push_back(typed_property(member.text("name"), member.text("type"), text, budgets_));
      }
      add(type.text("name"), std::move(read), path);
    }
    return;
  }
  const Json types = parse_unknown_json(bytes);
  try {
    for (std::size_t i = 0; i < types.size(); ++i) {
      const Json type = types.item(i);
      add(type["name"].text(), {{"object", "tile"}, properties_from_json(type["properties"], budgets_)}, path);
    }
  } catch (const Refusal&) {
    // Nothing else in such a file shows what it is, so none of it may be quoted.
    throw Refusal("this is no list of Tiled's object types");
  }
}

void Classes::add(std::string_view name, Class type, const fs::path& file) {
  budgets_.elements.take(1);
  if (unfinished_.classes.count(name) == most_classes_of_a_name) return;
  std::sort(type.uses.begin(), type.uses.end());
  const auto has_path = [](const Property& it) { return it.kind == Property::Kind::file || !it.parts.empty(); };
  if (std::any_of(type.members.begin(), type.members.end(), has_path)) {
    rebase_paths(type.members, way_to(file), budgets_);
  }
  unfinished_.classes.emplace(name, std::move(type));
}

const PropertyList& Classes::defaults(std::string_view name, std::string_view use) {
  static const PropertyList none;
  if (name.empty()) return none;
  const auto [first, end] = table().classes.equal_range(name);
  const auto found = std::find_if(first, end, [&](const auto& entry) {
    return std::binary_search(entry.second.uses.begin(), entry.second.uses.end(), use);
  });
  if (found == end || found->second.members.empty() || !budgets_.reading.corrects()) return none;
  return found->second.members;
}

Properties Classes::as_text(const PropertySources& sources, std::vector<std::string>* referring) {
  Properties properties;
  for (const PropertyList* list : sources) budgets_.memory.take(list->size());  // for the time that hidden ones take
  for (const auto& [name, property] : by_name(sources)) {
    write(std::string(name), *property, *property, 0, properties, referring);
  }
  return properties;
}

// A list is also one text, with commas between its items.
void Classes::write(const std::string& name, const Property& property, const Property& declared_as, int depth,
                    Properties& out, std::vector<std::string>* referring) {
  check_nesting(depth, "the property " + in_quotes(name));
  budgets_.take_property(name, property.text);
  if (property.kind == Property::Kind::members) {
    const PropertyList& members = defaults(declared_as.class_name, "property");
    const auto declared = by_name({&members});
    budgets_.memory.take(members.size() + property.parts.size());
    for (const auto& [key, member] : by_name({&property.parts, &members})) {
      const auto declaration = declared.find(key);
      const Property& typed =
          member->class_name.empty() && declaration != declared.end() ? *declaration->second : *member;
      write(name + '.' + std::string(key), *member, typed, depth + 1, out, referring);
    }
    return;
  }
  std::string text = property.text;
  for (std::size_t i = 0; i < property.parts.size(); ++i) {
    const Property& item = property.parts[i];
    write(name + '.' + std::to_string(i), item, item, depth + 1, out, referring);
    text += (i == 0 ? "" : ",") + item.text;
  }
  if (declared_as.refers && referring != nullptr) referring->push_back(name);
  out[name] = std::move(text);
}

}  // namespace sidle::levels
