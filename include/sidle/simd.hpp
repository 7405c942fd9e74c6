// The vector instruction sets that a world can run on. All of them give the same bits.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sidle {

/// A set of vector instructions. `best` stands for the widest one that this processor has.
enum class Simd : std::uint8_t { best, scalar, sse4, avx2, neon, wasm };

/// Whether this build can use `simd` on this processor. `best` and `scalar` always work.
bool is_available(Simd simd);

/// The name of the enumerator, such as "avx2".
std::string_view to_string(Simd simd);

/// The reverse of `to_string`.
std::optional<Simd> simd_named(std::string_view name);

}  // namespace sidle
