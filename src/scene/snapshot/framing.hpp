// The head and the checksum round all stored bytes. docs/byte-format.md gives the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/result.hpp>

#include "geometry/bit_cast.hpp"

namespace sidle::detail {

enum class Content : std::uint8_t { snapshot = 1, state = 2 };

/// The version that is written. Every earlier one is still read.
constexpr std::uint32_t current_format = 2;

constexpr std::size_t framing_head_size = 7;

/// A sink for `Encoder`.
class ByteWriter {
 public:
  void begin(Content content, int dimension);

  /// Seven bits to a byte, the least first; the top bit says that more follow.
  void add_whole(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) add_fixed(number | 0x80, 1);
    add_fixed(number, 1);
  }
  void add_real(float number) { add_fixed(bit_cast<std::uint32_t>(number), sizeof(number)); }
  void add_real(double number) { add_fixed(bit_cast<std::uint64_t>(number), sizeof(number)); }

  std::vector<std::byte> finish();

 private:
  void add_fixed(std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes_.push_back(static_cast<std::byte>(bits >> 8 * i & 0xff));
  }

  std::vector<std::byte> bytes_;
};

inline std::uint64_t little_endian(std::span<const std::byte> bytes) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) bits |= static_cast<std::uint64_t>(bytes[i]) << 8 * i;
  return bits;
}

/// What lies between the head and the checksum.
struct Payload {
  std::uint32_t format = current_format;
  std::span<const std::byte> bytes = {};
};

/// An error unless head and checksum are right.
Result<Payload> unframe(std::span<const std::byte> bytes, Content content, int dimension);

}  // namespace sidle::detail
