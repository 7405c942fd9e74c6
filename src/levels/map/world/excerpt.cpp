#include "levels/map/world/excerpt.hpp"

#include <functional>
#include <new>

#include <zstd.h>

#include "levels/file.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// With room enough, and on its own output, zstd fails only for lack of memory.
std::size_t zstd_size(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw std::bad_alloc();
  return result;
}

}  // namespace

Excerpt::Excerpt(std::string_view bytes, TextSpan span, bool is_on_disk) : span_(span) {
  const std::string_view text = span.in(bytes);
  if (is_on_disk) {
    hash_ = std::hash<std::string_view>()(text);
    return;
  }
  constexpr int quickest_level = 1;
  std::string room(ZSTD_compressBound(text.size()), '\0');
  compressed_.assign(room, 0,
                     zstd_size(ZSTD_compress(room.data(), room.size(), text.data(), text.size(), quickest_level)));
}

std::string Excerpt::read(const std::filesystem::path& file) const {
  if (compressed_.empty()) {
    std::string text = read_part(file, span_.begin, span_.size);
    if (std::hash<std::string_view>()(text) == hash_) return text;
    throw Refusal("the file has changed since the world was loaded; call load_world again");
  }
  std::string text(span_.size, '\0');
  zstd_size(ZSTD_decompress(text.data(), text.size(), compressed_.data(), compressed_.size()));
  return text;
}

}  // namespace sidle::levels
