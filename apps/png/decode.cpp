#include "png/decode.hpp"

#include <memory>
#include <stdexcept>
#include <string>

#include <png.h>

namespace sidle::apps {

Image decode_png(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) throw std::runtime_error("there is no such file");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
  if (png_image_begin_read_from_file(&png, path.string().c_str()) == 0) throw std::runtime_error(png.message);
  const std::size_t count = std::size_t{png.width} * png.height;
  if (png.width > max_image_side || png.height > max_image_side || count > max_image_pixels) {
    throw std::runtime_error("it has " + std::to_string(png.width) + " by " + std::to_string(png.height) +
                             " pixels; the most is " + std::to_string(max_image_side) + " a side, and " +
                             std::to_string(max_image_pixels) + " in all");
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // As paint programs mean it.
  Image image{.columns = static_cast<int>(png.width), .rows = static_cast<int>(png.height)};
  image.pixels.resize(count);
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) throw std::runtime_error(png.message);
  return image;
}

}  // namespace sidle::apps
