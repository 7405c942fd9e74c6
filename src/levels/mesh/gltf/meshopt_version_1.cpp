#include "levels/mesh/gltf/meshopt_version_1.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "levels/little_endian.hpp"

namespace sidle::levels::gltf {
namespace {

// An element is cut into channels of four bytes, and each is stored as its difference from that of the element before.
// A block holds these deltas for some elements: first all their bytes 0, then all their bytes 1, and so on.
constexpr std::size_t channel_bytes = 4;
constexpr std::size_t group_size = 16;
constexpr std::size_t most_block_elements = 256;
constexpr std::size_t most_block_bytes = 8192;
constexpr std::size_t least_tail_bytes = 24;

unsigned byte_at(std::string_view bytes, std::size_t index) { return static_cast<unsigned char>(bytes[index]); }

unsigned bit_pair_at(std::string_view bytes, std::size_t index) {
  return byte_at(bytes, index / 4) >> (index % 4 * 2) & 3U;
}

// Reads the deltas of blocks. Past the end of the data it reads zeros, and remembers that.
class DeltaStream {
 public:
  explicit DeltaStream(std::string_view bytes) : rest_(bytes) {}

  bool is_cut_short() const { return is_cut_short_; }
  bool is_finished() const { return rest_.empty(); }

  std::string_view take(std::size_t count) {
    static constexpr std::array<char, most_block_elements> zeros = {};
    is_cut_short_ = is_cut_short_ || count > rest_.size();
    if (is_cut_short_) return {zeros.data(), count};
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// One byte of the delta of each of `count` elements.
  std::array<char, most_block_elements> read_bytes(unsigned control, std::size_t count) {
    constexpr unsigned all_zero = 2;
    constexpr unsigned literal = 3;
    constexpr std::array<unsigned, 5> widths = {0, 1, 2, 4, 8};
    std::array<char, most_block_elements> bytes = {};
    if (control == literal) take(count).copy(bytes.data(), count);
    if (control == literal || control == all_zero) return bytes;
    const std::size_t groups = (count + group_size - 1) / group_size;
    const std::string_view header = take((groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group) {
      read_group(widths[control + bit_pair_at(header, group)],
                 std::span(bytes).subspan(group * group_size, group_size));
    }
    return bytes;
  }

 private:
  // A value with all of its few bits set stands for a whole byte, which follows the group.
  void read_group(unsigned width, std::span<char> group) {
    if (width == 0) return;
    const std::string_view packed = take(group_size * width / 8);
    const unsigned all_set = (1U << width) - 1;
    for (std::size_t i = 0; i < group_size; ++i) {
      const std::size_t bit = i * width % 8;
      const unsigned value = byte_at(packed, i * width / 8) >> (width == 1 ? bit : 8 - width - bit) & all_set;
      group[i] = width < 8 && value == all_set ? take(1).front() : static_cast<char>(value);
    }
  }

  std::string_view rest_;
  bool is_cut_short_ = false;
};

// Modes 0 and 1 add zigzag differences to each 8 or 16 bits. Mode 2 flips bits, which the high half of `mode` rotates.
bool is_channel_mode(char mode) { return mode == 0 || mode == 1 || (static_cast<unsigned char>(mode) & 15U) == 2; }

std::uint32_t apply_delta(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
  if (mode > 1) return previous ^ std::rotr(delta, static_cast<int>(mode >> 4U));
  const unsigned width = 8U << mode;
  const std::uint32_t mask = (1U << width) - 1;
  std::uint32_t next = 0;
  for (unsigned shift = 0; shift < 32; shift += width) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t difference = (zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U;
    next |= (((previous >> shift) + difference) & mask) << shift;
  }
  return next;
}

// `previous` is the element before the block, and `channel_modes` has a byte for each channel.
void decode_block(DeltaStream& stream, std::string_view previous, std::string_view channel_modes,
                  std::span<char> block) {
  const std::size_t stride = previous.size();
  const std::size_t count = block.size() / stride;
  const std::string_view controls = stream.take(channel_modes.size());
  for (std::size_t first = 0; first < stride; first += channel_bytes) {
    std::array<std::array<char, most_block_elements>, channel_bytes> deltas = {};
    for (std::size_t i = 0; i < channel_bytes; ++i)
      deltas[i] = stream.read_bytes(bit_pair_at(controls, first + i), count);
    std::uint32_t value = little_endian(previous.substr(first, channel_bytes));
    for (std::size_t element = 0; element < count; ++element) {
      const std::array delta = {deltas[0][element], deltas[1][element], deltas[2][element], deltas[3][element]};
      value = apply_delta(value, little_endian({delta.data(), delta.size()}),
                          byte_at(channel_modes, first / channel_bytes));
      for (std::size_t i = 0; i < channel_bytes; ++i)
        block[element * stride + first + i] = static_cast<char>(value >> 8 * i);
    }
  }
}

}  // namespace

bool decode_meshopt_version_1(std::string_view packed, std::size_t stride, std::span<char> elements) {
  const std::size_t channels = stride / channel_bytes;
  const std::size_t tail_bytes = std::max(stride + channels, least_tail_bytes);
  if (packed.size() < 1 + tail_bytes) return false;
  const std::string_view channel_modes = packed.substr(packed.size() - channels);
  if (!std::all_of(channel_modes.begin(), channel_modes.end(), is_channel_mode)) return false;

  std::string_view previous = packed.substr(packed.size() - channels - stride, stride);
  DeltaStream stream(packed.substr(1, packed.size() - 1 - tail_bytes));
  const std::size_t block_bytes =
      stride * std::min(most_block_bytes / stride / group_size * group_size, most_block_elements);
  while (!elements.empty() && !stream.is_cut_short()) {
    const std::span<char> block = elements.first(std::min(block_bytes, elements.size()));
    decode_block(stream, previous, channel_modes, block);
    previous = {block.last(stride).data(), stride};
    elements = elements.subspan(block.size());
  }
  return stream.is_finished() && !stream.is_cut_short();
}

}  // namespace sidle::levels::gltf
