#include "picture/image.hpp"

#include <span>
#include <string_view>

#include "png/encode.hpp"

namespace sidle::cli {
namespace {

std::string base64_of(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::uint32_t bits = 0;
    for (std::size_t i = at; i < at + 3; ++i) bits = bits << 8U | (i < bytes.size() ? bytes[i] : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

}  // namespace

std::string data_address(const Image& image) {
  const apps::Bitmap bitmap{
      .columns = image.columns, .rows = image.rows, .pixels = image.pixels, .palette = image.palette};
  return "data:image/png;base64," + base64_of(apps::encode_png(bitmap));
}

}  // namespace sidle::cli
