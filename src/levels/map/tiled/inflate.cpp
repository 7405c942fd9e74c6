#include "levels/map/tiled/inflate.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <string>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr int detects_gzip_or_zlib = 32;
constexpr std::uint64_t largest_piece = 1U << 16U;
// 16 MiB. Only levels above 19 ask for more, and only for a layer that is larger.
constexpr int largest_zstd_window_bits = 24;

[[noreturn]] void refuse_damage(const char* cause) {
  throw Refusal(std::string("the compressed data is damaged: ") + (cause != nullptr ? cause : "it is cut short"));
}

void inflate_zlib(std::string_view bytes, std::string& out, const TakePiece& take) {
  z_stream stream = {};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, MAX_WBITS + detects_gzip_or_zlib) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  for (int status = Z_OK; status != Z_STREAM_END;) {
    const uInt before = stream.avail_in;
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out > 0)) refuse_damage(stream.msg);
    take({out.data(), out.size() - stream.avail_out}, before - stream.avail_in);
  }
}

void inflate_zstd(std::string_view bytes, std::string& out, const TakePiece& take) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, largest_zstd_window_bits);
  ZSTD_inBuffer input = {bytes.data(), bytes.size(), 0};
  for (bool has_ended = false; !has_ended;) {
    const std::size_t before = input.pos;
    ZSTD_outBuffer output = {out.data(), out.size(), 0};
    while (!has_ended && output.pos < output.size) {
      const std::size_t missing = ZSTD_decompressStream(context.get(), &output, &input);
      if (ZSTD_isError(missing) != 0) refuse_damage(ZSTD_getErrorName(missing));
      has_ended = missing == 0 && input.pos == input.size;
      if (!has_ended && input.pos == input.size && output.pos < output.size) refuse_damage(nullptr);
    }
    take({out.data(), output.pos}, input.pos - before);
  }
}

}  // namespace

void inflate_pieces(std::string_view bytes, std::string_view compression, std::uint64_t size, const TakePiece& take) {
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    throw Refusal("the compression " + in_quotes(compression) + " is not zlib, gzip or zstd");
  }
  std::string out(static_cast<std::size_t>(std::min(size / 4 * 4 + 4, largest_piece)), '\0');
  std::uint64_t total = 0;
  (compression == "zstd" ? inflate_zstd : inflate_zlib)(
      bytes, out, [&](std::string_view piece, std::size_t compressed) {
        total += piece.size();
        if (total > size)
          throw Refusal("the data inflates beyond its declared size of " + std::to_string(size) + " bytes");
        take(piece, compressed);
      });
}

}  // namespace sidle::levels
