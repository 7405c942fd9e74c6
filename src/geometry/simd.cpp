#include "geometry/dispatch.hpp"

#include <array>
#include <cstdint>

#include <hwy/targets.h>

namespace sidle {
namespace {

struct InstructionSet {
  Simd simd;
  std::string_view name;
  std::int64_t target;  // Highway's bit, or 0 if any processor will do
};

/// Of those that one processor can have, the widest is last.
constexpr std::array<InstructionSet, 6> instruction_sets = {{{Simd::best, "best", 0},
                                                             {Simd::scalar, "scalar", 0},
                                                             {Simd::sse4, "sse4", HWY_SSE4},
                                                             {Simd::avx2, "avx2", HWY_AVX2},
                                                             {Simd::neon, "neon", SIDLE_NEON},
                                                             {Simd::wasm, "wasm", HWY_WASM}}};

/// Without Highway's library nothing asks the processor, so only what the compiler's flags assume of it counts.
std::int64_t usable_targets() {
#ifdef SIDLE_HIGHWAY_HEADERS_ONLY
  return HWY_TARGETS & HWY_ENABLED_BASELINE;
#else
  // In a virtual machine, asking takes far longer than making a world.
  static const std::int64_t targets = HWY_TARGETS & HWY_SUPPORTED_TARGETS;
  return targets;
#endif
}

}  // namespace

bool is_available(Simd simd) {
  for (const InstructionSet& set : instruction_sets) {
    if (set.simd == simd) return set.target == 0 || (set.target & usable_targets()) != 0;
  }
  return false;
}

std::string_view to_string(Simd simd) {
  for (const InstructionSet& set : instruction_sets) {
    if (set.simd == simd) return set.name;
  }
  return "unknown";
}

std::optional<Simd> simd_named(std::string_view name) {
  for (const InstructionSet& set : instruction_sets) {
    if (set.name == name) return set.simd;
  }
  return std::nullopt;
}

Simd detail::best_simd() {
  Simd best = Simd::scalar;
  for (const InstructionSet& set : instruction_sets) {
    if (is_available(set.simd)) best = set.simd;
  }
  return best;
}

}  // namespace sidle
