/// @file
/// The vector instruction sets that a world can run on. All of them give identical results.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sidle {

/// A set of vector instructions.
enum class Simd : std::uint8_t {
  best,    ///< The widest one that this processor has.
  scalar,  ///< None.
  sse4,    ///< On x86, four floats at once.
  avx2,    ///< On x86, eight floats at once.
  neon,    ///< On 64-bit ARM, four floats at once.
  wasm     ///< In WebAssembly, four floats at once.
};

/// Whether this build can use `simd` on this processor. `best` and `scalar` always work.
bool is_available(Simd simd);

/// The name of the enumerator, such as "avx2".
std::string_view to_string(Simd simd);

/// The reverse of `to_string`.
std::optional<Simd> simd_named(std::string_view name);

}  // namespace sidle
