// The images of tilesets, each read once for all the rooms that show it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <sidle/result.hpp>
#include <sidle/tileset.hpp>

#include "png/decode.hpp"

namespace sidle::playground {

using SharedImage = std::shared_ptr<const apps::Image>;

std::filesystem::path path_of(const ImageFile& file);

class Images {
 public:
  /// With its transparent colour cleared. It stays in memory while somebody holds it.
  Result<SharedImage> read(const ImageFile& file);

 private:
  std::map<std::pair<std::string, std::optional<std::uint32_t>>, std::weak_ptr<const apps::Image>> known_;
};

}  // namespace sidle::playground
