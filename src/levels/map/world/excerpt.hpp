// A part of a file that can be had again without being kept in memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "levels/json_outline.hpp"

namespace sidle::levels {

/// On the disk it is read anew. A game's reader gives only whole files, so then it is kept, compressed.
class Excerpt {
 public:
  Excerpt(std::string_view bytes, TextSpan span, bool is_on_disk);

  /// Refuses a file that no longer has it in the same place.
  std::string read(const std::filesystem::path& file) const;

 private:
  TextSpan span_;
  std::size_t hash_ = 0;
  std::string compressed_;
};

}  // namespace sidle::levels
