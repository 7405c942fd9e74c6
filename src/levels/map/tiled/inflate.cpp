#include "levels/map/tiled/inflate.hpp"

#include <algorithm>
#include <cstdint>
#include <new>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr int detects_gzip_or_zlib = 32;
// The formats cannot pack better than this, so a larger claim needs no memory to be found false.
constexpr std::uint64_t best_zlib_ratio = 1032;
constexpr std::uint64_t best_zstd_ratio = 32768;

// Both return how many bytes they wrote, and stop when `out` is full.
std::size_t inflate_zlib(std::string_view bytes, std::string& out) {
  z_stream stream = {};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  if (inflateInit2(&stream, MAX_WBITS + detects_gzip_or_zlib) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  const char* const cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  inflateEnd(&stream);
  if (status == Z_STREAM_END || stream.avail_out == 0) return out.size() - stream.avail_out;
  throw Refusal(std::string("the compressed data is damaged: ") + cause);
}

std::size_t inflate_zstd(std::string_view bytes, std::string& out) {
  const std::size_t result = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(result) == 0) return result;
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) return out.size();
  throw Refusal(std::string("the compressed data is damaged: ") + ZSTD_getErrorName(result));
}

}  // namespace

std::string inflated(std::string_view bytes, std::string_view compression, std::size_t size) {
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    throw Refusal("the compression " + in_quotes(compression) + " is not zlib, gzip or zstd");
  }
  const std::uint64_t most = bytes.size() * (compression == "zstd" ? best_zstd_ratio : best_zlib_ratio);
  std::string out(static_cast<std::size_t>(std::min<std::uint64_t>(size, most)) + 1, '\0');
  out.resize(compression == "zstd" ? inflate_zstd(bytes, out) : inflate_zlib(bytes, out));
  if (out.size() > size)
    throw Refusal("the data inflates beyond its declared size of " + std::to_string(size) + " bytes");
  return out;
}

}  // namespace sidle::levels
