#include "levels/map/art/art.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "geometry/scalar.hpp"
#include "levels/file.hpp"
#include "levels/number.hpp"

namespace sidle::levels {
namespace {

constexpr std::size_t longest_path = 4096;
constexpr std::size_t longest_tileset_name = 1024;

}  // namespace

std::shared_ptr<const ImageFile> image_file(const std::filesystem::path& referrer, std::string_view reference,
                                            Vec2 size, std::optional<std::uint32_t> transparent) {
  if (reference.empty() || reference.size() > longest_path) return nullptr;
  try {
    const std::u8string path = referenced_file(referrer, reference).lexically_normal().generic_u8string();
    return std::make_shared<const ImageFile>(ImageFile{{path.begin(), path.end()}, size, transparent});
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

std::string tileset_name(std::string_view name) {
  std::size_t length = std::min(name.size(), longest_tileset_name);
  const auto continues_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  while (length > 0 && length < name.size() && continues_letter(name[length])) --length;
  return std::string(name.substr(0, length));
}

std::optional<std::uint32_t> colour_of(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t colour = 0;
  const char* const first = text.data();
  const char* const end = first + text.size();
  if (std::from_chars(first, end, colour, 16).ptr != end) return std::nullopt;
  return colour & 0xFFFFFFU;
}

float art_number(std::string_view text, float fallback) {
  const std::optional<float> number = parse_number<float>(text);
  return number && detail::abs(*number) <= max_map_coordinate ? *number : fallback;
}

Sprite sprite_of_tile(const sidle::Tileset& tileset, const TileNotes& notes, Tile tile, const Affine& frame) {
  const Vec2 diagonal = frame.direction(notes.image.size);
  const std::optional<Vec2> corner = notes.corner_in_file;
  return {.image = corner ? notes.file : tileset.image,
          .source = corner ? Bounds2{*corner, *corner + notes.image.size} : tileset.source(tile.id),
          .tile = tile,
          .centre = frame.point(notes.image.size / 2),
          .size = {detail::abs(diagonal.x), detail::abs(diagonal.y)}};
}

}  // namespace sidle::levels
