// What a map looks like: its sprites, and flat colours in place of those without an image.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <sidle/map.hpp>

#include "map/images.hpp"

namespace sidle::playground {

/// A part of an image, or a flat colour. For an isometric map its place is on the screen.
struct Patch {
  std::array<Vec2, 4> corners = {};   ///< As `Sprite::corners` gives them.
  Bounds2 source = {};                ///< In the image, in pixels.
  std::uint32_t colour = 0xffffffff;  ///< As `rgba` gives it. It multiplies the image's.
};

/// A few patches that follow each other, and are in sight or not together.
struct Batch {
  SharedImage image = {};  ///< Null for flat colours.
  Bounds2 bounds = {};
  std::vector<Patch> patches = {};
};

/// How much of a layer or an object its own art shows.
enum class Shown : std::uint8_t {
  nothing,  ///< It is hidden, or has no art.
  colours,  ///< Those of an IntGrid's values.
  images,
  gaps  ///< An image is missing.
};

struct MapArt {
  std::vector<Batch> batches = {};                ///< From the back to the front.
  std::vector<Shown> layers = {};                 ///< Of the tiles of each of `Map::layers`.
  std::vector<Shown> objects = {};                ///< Of each of `Map::objects`.
  std::vector<std::filesystem::path> files = {};  ///< Of its images, missing ones too.
  std::vector<std::string> warnings = {};

  /// Whether images show its tiles, and none is missing.
  bool is_complete() const;
};

/// Whether an object needs no stand-in: its image shows it, or it has none in a map that has all its art.
inline bool is_left_to_art(Shown object, bool is_complete) {
  return object == Shown::images || (is_complete && object == Shown::nothing);
}

MapArt art_of(const Map& map, Images& images);

/// A rectangle of the map in one colour.
Patch flat_patch(const Bounds2& bounds, const std::optional<Isometric>& isometric, std::uint32_t colour);

}  // namespace sidle::playground
