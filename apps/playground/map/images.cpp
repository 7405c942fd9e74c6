#include "map/images.hpp"

#include <exception>

namespace sidle::playground {
namespace {

void clear_colour(apps::Image& image, std::uint32_t colour) {
  for (auto& [red, green, blue, alpha] : image.pixels) {
    if ((std::uint32_t{red} << 16U | std::uint32_t{green} << 8U | blue) == colour) alpha = 0;
  }
}

}  // namespace

std::filesystem::path path_of(const ImageFile& file) { return std::u8string(file.path.begin(), file.path.end()); }

Result<SharedImage> Images::read(const ImageFile& file) {
  std::weak_ptr<const apps::Image>& known = known_[{file.path, file.transparent}];
  if (SharedImage image = known.lock()) return image;
  try {
    auto image = std::make_shared<apps::Image>(apps::decode_png(path_of(file)));
    if (file.transparent) clear_colour(*image, *file.transparent);
    known = image;
    return SharedImage(std::move(image));
  } catch (const std::exception& error) {
    return Error{path_of(file).filename().string() + " is not drawn: " + error.what()};
  }
}

}  // namespace sidle::playground
