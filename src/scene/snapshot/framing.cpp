#include "scene/snapshot/framing.hpp"

#include <array>
#include <string>
#include <utility>

namespace sidle::detail {
namespace {

constexpr std::uint32_t magic_word = 0x6c'64'69'73;  // "sidl"
constexpr std::size_t version_offset = 4;
constexpr std::size_t content_offset = 5;
constexpr std::size_t dimension_offset = 6;
constexpr std::size_t checksum_size = 4;

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  constexpr std::uint32_t polynomial = 0xedb8'8320;
  std::array<std::uint32_t, 256> table = {};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ (table[byte] % 2 == 1 ? polynomial : 0);
  }
  return table;
}();

/// The CRC-32 of zip and PNG.
std::uint32_t checksum_of(std::span<const std::byte> bytes) {
  std::uint32_t crc = ~std::uint32_t{0};
  for (const std::byte byte : bytes) crc = crc >> 8 ^ crc_table[(crc ^ static_cast<std::uint32_t>(byte)) & 0xff];
  return ~crc;
}

std::string name_of(Content content, int dimension) {
  if (content != Content::snapshot && content != Content::state) return "something unknown";
  return "a " + std::to_string(dimension) + (content == Content::state ? "D character state" : "D snapshot");
}

}  // namespace

void ByteWriter::begin(Content content, int dimension) {
  add_fixed(magic_word, sizeof(magic_word));
  add_fixed(current_format, 1);
  add_fixed(static_cast<std::uint64_t>(content), 1);
  add_fixed(static_cast<std::uint64_t>(dimension), 1);
}

std::vector<std::byte> ByteWriter::finish() {
  add_fixed(checksum_of(bytes_), checksum_size);
  return std::move(bytes_);
}

Result<Payload> unframe(std::span<const std::byte> bytes, Content content, int dimension) {
  if (bytes.size() < framing_head_size + checksum_size) {
    return Error{"the bytes are cut short: there are only " + std::to_string(bytes.size())};
  }
  if (little_endian(bytes.first(sizeof(magic_word))) != magic_word) return Error{"the bytes were not written by sidle"};
  const auto format = static_cast<std::uint32_t>(bytes[version_offset]);
  if (format == 0 || format > current_format) {
    return Error{"the bytes have format version " + std::to_string(format) + ", and this build reads only up to " +
                 std::to_string(current_format)};
  }
  const std::span<const std::byte> covered = bytes.first(bytes.size() - checksum_size);
  if (checksum_of(covered) != little_endian(bytes.last(checksum_size))) {
    return Error{"the bytes are cut short or damaged: their checksum is wrong"};
  }
  const auto found_content = static_cast<Content>(bytes[content_offset]);
  const auto found_dimension = static_cast<int>(bytes[dimension_offset]);
  if (found_content != content || found_dimension != dimension) {
    return Error{"the bytes hold " + name_of(found_content, found_dimension) + ", not " + name_of(content, dimension)};
  }
  return Payload{format, covered.subspan(framing_head_size)};
}

}  // namespace sidle::detail
