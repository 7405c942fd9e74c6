#include "map/art.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "draw/colours.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr std::size_t patches_per_batch = 256;
constexpr std::size_t most_patches = std::size_t{1} << 21U;

// Each tile has a shade of its own, so that its maker knows the map again.
std::uint32_t shade_of(std::uint32_t id, float opacity) {
  constexpr std::uint32_t golden_ratio = 0x9e3779b9;
  const float share = static_cast<float>((id * golden_ratio) >> 24U) / 255;
  return rgba(palette::slate, opacity * (0.03f + 0.12f * share));
}

class Painter {
 public:
  // Only its image tells how many columns some tilesets have.
  Painter(Map map, Images& images) : map_(std::move(map)), images_(images) {
    for (Tileset& tileset : map_.tilesets) {
      const SharedImage image = tileset.columns == 0 ? image_of(tileset.image) : nullptr;
      const float pitch = tileset.tile_size.x + tileset.spacing;
      if (!image || pitch < 1) continue;
      const float width = static_cast<float>(image->columns) - tileset.margin + tileset.spacing;
      tileset.columns = static_cast<std::uint32_t>(std::max(width / pitch, 0.f));
    }
  }

  MapArt paint() && {
    for (const MapLayer& layer : map_.layers) art_.layers.push_back(paint_layer(layer));
    for (const MapObject& object : map_.objects) art_.objects.push_back(shown_of(object));
    if (count_ > most_patches) {
      art_.warnings.push_back("only the first " + std::to_string(most_patches) + " tiles are drawn");
    }
    return std::move(art_);
  }

 private:
  SharedImage image_of(const std::shared_ptr<const ImageFile>& file) {
    if (!file) return nullptr;
    const auto [known, is_new] = read_.try_emplace(file.get());
    if (!is_new) return known->second;
    art_.files.push_back(path_of(*file));
    const Result<SharedImage> image = images_.read(*file);
    if (!image) art_.warnings.push_back(image.error().message);
    return known->second = image ? *image : nullptr;
  }

  // Null also for a tile that its sheet is too small for.
  SharedImage image_of(const Sprite& sprite) {
    const SharedImage image = image_of(sprite.image);
    if (!image || size_of(sprite.source).x <= 0) return nullptr;
    const Vec2 size = to_vec2(Cell{image->columns, image->rows});
    return sprite.source.min.x < size.x && sprite.source.min.y < size.y ? image : nullptr;
  }

  Shown shown_of(const MapObject& object) {
    const MapLayer* layer = map_.layer(object.layer);
    if (!object.sprite || object.sprite->opacity == 0 || (layer && layer->opacity == 0)) return Shown::nothing;
    return image_of(*object.sprite) ? Shown::images : Shown::gaps;
  }

  Shown paint_layer(const MapLayer& layer) {
    const bool has_tiles = layer.width > 0;
    std::set<std::uint32_t> missing;
    bool has_images = false;
    for_each_sprite(map_, layer, [&](const Sprite& sprite) {
      if (const SharedImage image = image_of(sprite)) {
        has_images = true;
        return add(image, {sprite.corners(), sprite.source, rgba(0xffffff, sprite.opacity)});
      }
      missing.insert(sprite.tile.id);
      if (!has_tiles || map_.isometric) return;
      add(nullptr, {.corners = sprite.corners(), .colour = shade_of(sprite.tile.id, sprite.opacity)});
    });
    if (!has_tiles || layer.opacity == 0) return Shown::nothing;
    if (map_.isometric) paint_diamonds(layer, missing);
    if (!missing.empty() || count_ > most_patches) return Shown::gaps;
    return has_images ? Shown::images : paint_values(layer);
  }

  void paint_diamonds(const MapLayer& layer, const std::set<std::uint32_t>& ids) {
    layer.tiles.for_each([&](Cell cell, Tile tile) {
      if (ids.contains(tile.id)) paint_cell(layer, cell, shade_of(tile.id, layer.opacity));
    });
  }

  // Of a layer that has no sprites.
  Shown paint_values(const MapLayer& layer) {
    Shown shown = Shown::nothing;
    layer.tiles.for_each([&](Cell cell, Tile tile) {
      const std::optional<std::uint32_t> colour = tile_info(layer, tile.id).colour;
      paint_cell(layer, cell, colour ? rgba(*colour, layer.opacity) : shade_of(tile.id, layer.opacity));
      shown = colour ? Shown::colours : Shown::gaps;
    });
    return shown;
  }

  void paint_cell(const MapLayer& layer, Cell cell, std::uint32_t colour) {
    const auto corner = [&](Vec2 at) {
      return layer.offset + Vec2{at.x * layer.tile_size.x, at.y * layer.tile_size.y};
    };
    add(nullptr, flat_patch({corner(to_vec2(cell)), corner(to_vec2(cell) + Vec2{1, 1})}, map_.isometric, colour));
  }

  void add(const SharedImage& image, const Patch& patch) {
    if (++count_ > most_patches) return;
    std::vector<Batch>& batches = art_.batches;
    if (batches.empty() || batches.back().image != image || batches.back().patches.size() == patches_per_batch) {
      batches.push_back({image, no_bounds<2>()});
    }
    batches.back().patches.push_back(patch);
    for (const Vec2 corner : patch.corners) include(batches.back().bounds, corner);
  }

  Map map_;
  Images& images_;
  std::map<const ImageFile*, SharedImage> read_;
  MapArt art_;
  std::size_t count_ = 0;
};

}  // namespace

bool MapArt::is_complete() const {
  const auto has = [&](Shown shown) { return std::find(layers.begin(), layers.end(), shown) != layers.end(); };
  return has(Shown::images) && !has(Shown::gaps);
}

MapArt art_of(const Map& map, Images& images) { return Painter(map, images).paint(); }

Patch flat_patch(const Bounds2& bounds, const std::optional<Isometric>& isometric, std::uint32_t colour) {
  Patch patch{.corners = corners_of(bounds), .colour = colour};
  for (Vec2& corner : patch.corners) corner = isometric ? isometric->to_screen(corner) : corner;
  return patch;
}

}  // namespace sidle::playground
