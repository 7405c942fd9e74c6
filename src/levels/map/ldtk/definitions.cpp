#include "levels/map/ldtk/definitions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "levels/map/art/art.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// More than a project has pairs of a layer and a tileset, and few enough that memory does not grow with its levels.
constexpr std::size_t most_known_catalogues = 256;

// LDtk counts a last column that is cut off.
sidle::Tileset art_of_definition(const Json& tileset, const std::filesystem::path& project) {
  const Vec2 size = {art_number(tileset["pxWid"]), art_number(tileset["pxHei"])};
  const float side = std::max(art_number(tileset["tileGridSize"]), 0.f);
  const float padding = art_number(tileset["padding"]);
  const float spacing = art_number(tileset["spacing"]);
  const float in_image = side + spacing >= 1 ? std::ceil((size.x - 2 * padding) / (side + spacing)) : 0;
  return {.name = tileset_name(tileset["identifier"].as_text()),
          .image = image_file(project, tileset["relPath"].as_text(), size),
          .tile_size = {side, side},
          .margin = padding,
          .spacing = spacing,
          .columns = static_cast<std::uint32_t>(std::max(art_number(tileset["__cWid"], in_image), 0.f))};
}

}  // namespace

ByUid::ByUid(const Json& array) {
  for (std::size_t i = 0; i < array.size(); ++i) {
    if (const Json uid = array.item(i)["uid"]) items_.emplace(uid.whole(), array.item(i));
  }
}

const Json& ByUid::at(const Json& uid) const {
  const auto found = items_.find(uid.whole());
  if (found == items_.end()) uid.refuse("the project defines nothing with the uid " + uid.as_text());
  return found->second;
}

const Json& ByUid::find(const Json& uid) const {
  const auto found = uid ? items_.find(uid.whole()) : items_.end();
  return found == items_.end() ? none_ : found->second;
}

Definitions::Definitions(const Json& definitions, const std::filesystem::path& project)
    : layers_(definitions["layers"]), tilesets_(definitions["tilesets"]), entities_(definitions["entities"]) {
  for (const auto& [uid, tileset] : tilesets_.all())
    art_.emplace(std::to_string(uid), art_of_definition(tileset, project));
}

const sidle::Tileset* Definitions::art(const Json& uid) const {
  const auto found = art_.find(uid.as_text());
  return found == art_.end() ? nullptr : &found->second;
}

std::shared_ptr<const TileCatalogue> Definitions::catalogue(const std::string& key, Reading& reading,
                                                            const std::function<TileCatalogue()>& make) const {
  const std::scoped_lock lock(mutex_);
  const std::string full_key = (reading.is_former() ? "former " : "") + key;
  auto found = known_.find(full_key);
  if (found == known_.end()) {
    const Reading so_far = std::exchange(reading, Reading(reading.is_former()));
    auto made = std::make_shared<const TileCatalogue>(make());
    if (known_.size() == most_known_catalogues) known_.clear();
    found = known_.emplace(full_key, Known{std::move(made), std::exchange(reading, so_far).differs()}).first;
  }
  if (found->second.readings_differ) reading.corrects();
  return found->second.catalogue;
}

float art_number(const Json& number, float fallback) {
  if (!number) return fallback;
  try {
    return as_coordinate(number.number());
  } catch (const Refusal&) {
    return fallback;
  }
}

}  // namespace sidle::levels
