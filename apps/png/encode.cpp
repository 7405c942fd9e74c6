#include "png/encode.hpp"

#include <stdexcept>
#include <string>

#include <png.h>

namespace sidle::apps {

std::vector<std::uint8_t> encode_png(const Bitmap& bitmap) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(bitmap.columns);
  png.height = static_cast<png_uint_32>(bitmap.rows);
  png.format = bitmap.palette.empty() ? PNG_FORMAT_RGB : PNG_FORMAT_RGB_COLORMAP;
  png.colormap_entries = static_cast<png_uint_32>(bitmap.palette.size());
  const auto stride = static_cast<png_int_32>(PNG_IMAGE_ROW_STRIDE(png)) * (bitmap.is_bottom_up ? -1 : 1);
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::uint8_t> bytes(size);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, bitmap.pixels.data(), stride, bitmap.palette.data()) ==
      0) {
    throw std::runtime_error(std::string("the picture cannot be encoded: ") + png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace sidle::apps
