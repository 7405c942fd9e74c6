#include "levels/map/tiled/references.hpp"

#include <algorithm>

#include "levels/map/json_values.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_chain = 16;

// Old files do not say what they are, so their members must show it.
std::string kind_of_file(const Json& root) {
  if (!root.is_object()) return {};
  if (root["type"]) return root["type"].as_text();
  if (root["layers"].is_array()) return root["tilewidth"] ? "map" : "";
  if (root["object"].is_object()) {
    const Json object = root["object"];
    const bool has_shape = object["gid"] || object["polygon"] || object["polyline"] || object["point"];
    return has_shape || (object["width"] && object["height"]) ? "template" : "";
  }
  const Json tile = root["tiles"].is_array() ? root["tiles"].item(0) : root["tiles"];
  const bool has_tiles = tile.is_object() && tile["id"] && (tile["objectgroup"] || tile["properties"].is_array());
  return root["tilewidth"] || root["tileproperties"].is_object() || has_tiles ? "tileset" : "";
}

void rebase_all_paths(Element& element, const fs::path& folder, Budgets& budgets) {
  rebase_paths(element.properties, folder, budgets);
  for (Element& child : element.children) rebase_all_paths(child, folder, budgets);
}

// Such as the tiles for automapping, which are part of the editor, and have no shapes.
bool is_built_into_tiled(std::string_view source) { return source.starts_with(":/") || source.starts_with("qrc:/"); }

}  // namespace

Element References::read_document(const fs::path& path, std::string_view tag) {
  budgets_.files.take(1);
  result_.files.push_back(files_.is_disk() ? path : files_.identity(path));
  const std::string bytes = files_.read(path, budgets_.file_bytes);
  Element root;
  if (is_xml(bytes)) {
    root = element_from_xml(bytes, tag, budgets_);
  } else {
    const Json json = parse_unknown_json(bytes);
    if (const std::string kind = kind_of_file(json); kind != tag) refuse_other_file(tag, kind);
    if (tag == "template" && !json["object"].is_object()) refuse_other_file(tag, {});
    root = element_from_json(json, tag, budgets_);
  }
  if (path.parent_path() != map_folder_)
    rebase_all_paths(root, path.parent_path().lexically_relative(map_folder_), budgets_);
  return root;
}

template <class Value, class Read>
const Value& References::follow(const Element& referrer, const fs::path& file, std::string_view tag,
                                std::map<fs::path, Value>& known, const Read& read) {
  const std::string_view reference = referrer.text(tag == "tileset" ? "source" : "template");
  const std::string what = "the " + std::string(tag) + ' ' + in_quotes(reference);
  return *within(referrer.place.empty() ? what : referrer.place + ": " + what, [&] {
    const fs::path path = referenced_file(file, reference);
    const fs::path identity = files_.identity(path);
    if (const auto found = known.find(identity); found != known.end()) return &found->second;
    if (std::find(chain_.begin(), chain_.end(), identity) != chain_.end()) throw Refusal("the references form a cycle");
    if (chain_.size() == longest_chain) {
      throw Refusal("the chain of references is longer than the limit of " + std::to_string(longest_chain));
    }
    chain_.push_back(identity);
    Value value = read(path, identity);
    chain_.pop_back();
    return &known.emplace(identity, std::move(value)).first->second;
  });
}

Tilesets References::tilesets(const Element& owner, const fs::path& file) {
  Tilesets tilesets;
  for (const Element& child : owner.children) {
    if (child.tag != "tileset") continue;
    budgets_.tilesets.take(1);
    tilesets.by_first_gid[child.word("firstgid")] = tileset(child, file);
  }
  for (const auto& [first_gid, found] : tilesets.by_first_gid) tilesets.first_gids.emplace(found.get(), first_gid);
  return tilesets;
}

std::shared_ptr<const Tileset> References::tileset(const Element& element, const fs::path& file) {
  const std::string_view source = element.text("source");
  if (!source.empty() && !is_built_into_tiled(source)) {
    return follow(element, file, "tileset", tilesets_,
                  [&](const fs::path& path, const fs::path& identity) { return tileset_file(path, identity); });
  }
  const auto with_template = [&](const Element& shape) { return tile_shape(shape, file); };
  return std::make_shared<const Tileset>(
      read_tileset(element, {map_tile_size_, classes_, budgets_, result_.warnings, with_template, file}));
}

// The key has all else that shapes a tileset. Paths among its properties lead from the map's folder.
std::shared_ptr<const Tileset> References::tileset_file(const fs::path& path, const fs::path& identity) {
  const auto read = [&] { return tileset(read_document(path, "tileset"), path); };
  if (shared_ == nullptr) return read();
  const std::string key = to_utf8(identity) + '\0' + to_utf8(path.lexically_relative(map_folder_)) + '\0' +
                          classes_.origin() + '\0' + std::to_string(map_tile_size_.x) + ' ' +
                          std::to_string(map_tile_size_.y);
  return shared_->tilesets.get(key, result_, read);
}

// A tileset is shared by maps that may never use this tile, and Tiled opens it without the template too.
FullObject References::tile_shape(const Element& shape, const fs::path& file) {
  const std::pair<fs::path, std::string> reference = {file, std::string(shape.text("template"))};
  if (!reference.second.empty() && !broken_templates_.contains(reference) && budgets_.reading.corrects()) {
    const std::size_t chain_length = chain_.size();
    try {
      return object(shape, file, nullptr);
    } catch (const Refusal& refusal) {
      budgets_.files.take(1);
      chain_.resize(chain_length);
      broken_templates_.insert(reference);
      result_.warnings.push_back(printable(to_utf8(file.filename()) + ": " + refusal.what() +
                                           "; tiles lack the shapes that come from it until that is mended"));
    }
  }
  return object_of(shape, {}, nullptr, budgets_);
}

FullObject References::object(const Element& object, const fs::path& file, const Tilesets* tilesets) {
  if (object.text("template").empty()) return object_of(object, {}, tilesets, budgets_);
  const auto read = [&](const fs::path& path, const fs::path& /*identity*/) {
    return read_template(read_document(path, "template"), path);
  };
  return object_of(object, follow(object, file, "template", templates_, read)->object, tilesets, budgets_);
}

std::shared_ptr<const References::Template> References::read_template(Element root, const fs::path& file) {
  const auto read = std::make_shared<Template>(Template{.root = std::move(root)});
  read->tilesets = tilesets(read->root, file);
  read->object = object(*read->root.child("object"), file, &read->tilesets);
  return read;
}

}  // namespace sidle::levels
