#include "levels/map/tiled/references.hpp"

#include <algorithm>

#include "levels/file.hpp"
#include "levels/map/gid.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_chain = 16;

Element read_document(const fs::path& path, std::string_view tag, Budgets& budgets) {
  budgets.files.take(1);
  budgets.file_bytes.take(size_of_ordinary_file(path));
  const std::string bytes = read_file(path);
  Element root = is_xml(bytes) ? element_from_xml(bytes, budgets) : element_from_json(Json::parse(bytes), tag, budgets);
  if (root.tag != tag) throw Refusal("expected a " + std::string(tag) + ", found " + in_quotes(root.tag));
  return root;
}

void take_copy(const Element& element, Budgets& budgets) {
  budgets.text.take(sizeof(Element) + element.tag.size() + element.place.size() + element.encoded_cells.size() +
                    element.cells.size() * sizeof(std::uint32_t));
  budgets.take_text(element.attributes);
  budgets.take_text(element.properties);
  for (const Element& child : element.children) take_copy(child, budgets);
}

// What the instance says overrules its template. The children of an object are its shape.
void inherit(Element& instance, const Element& base) {
  instance.attributes["class"] = std::string(instance.type().empty() ? base.type() : instance.type());
  instance.attributes.insert(base.attributes.begin(), base.attributes.end());
  instance.properties.insert(base.properties.begin(), base.properties.end());
  if (instance.children.empty()) instance.children = base.children;
}

}  // namespace

template <class Value, class Read>
const Value& References::follow(const Element& referrer, const fs::path& file, std::string_view tag,
                                std::map<fs::path, Value>& known, const Read& read) {
  const std::string_view reference = referrer.text(tag == "tileset" ? "source" : "template");
  const std::string what = "the " + std::string(tag) + ' ' + in_quotes(reference);
  return *within(referrer.place.empty() ? what : referrer.place + ": " + what, [&] {
    const fs::path path = referenced_file(file, reference);
    const fs::path identity = identity_of(path);
    if (const auto found = known.find(identity); found != known.end()) return &found->second;
    if (std::find(chain_.begin(), chain_.end(), identity) != chain_.end()) throw Refusal("the references form a cycle");
    if (chain_.size() == longest_chain) {
      throw Refusal("the chain of references is longer than the limit of " + std::to_string(longest_chain));
    }
    chain_.push_back(identity);
    Value value = read(read_document(path, tag, budgets_), path);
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
  if (!element.has("source")) return std::make_shared<const Tileset>(read_tileset(element, map_tile_size_));
  return follow(element, file, "tileset", tilesets_,
                [&](const Element& root, const fs::path& path) { return tileset(root, path); });
}

FullObject References::object(const Element& object, const fs::path& file, const Tilesets& tilesets) {
  FullObject full = {.element = object};
  if (object.has("template")) {
    const FullObject& base =
        follow(object, file, "template", templates_,
               [&](const Element& root, const fs::path& path) { return template_object(root, path); });
    take_copy(base.element, budgets_);
    inherit(full.element, base.element);
    full.flips = base.flips;
    full.tile = base.tile;
  }
  if (const Tile tile = object.has("gid") ? tile_of(object.word("gid")) : Tile{}; tile.id != 0) {
    full.flips = tile;
    full.tile = within(object.place, [&] { return tilesets.find(tile.id); });
  }
  return full;
}

FullObject References::template_object(const Element& root, const fs::path& file) {
  const Element* const base = root.child("object");
  if (base == nullptr) throw Refusal("the template has no object");
  const Tilesets own = tilesets(root, file);
  template_tilesets_.push_back(own);
  return object(*base, file, own);
}

}  // namespace sidle::levels
