// Choosing a vector kernel at run time. Include this before any Highway header.
//
// A file of kernels is compiled once for each instruction set, by Highway's `foreach_target.h`. All sets give the same
// bits as long as a kernel keeps its lanes independent, uses + - * / and Sqrt alone (no MulAdd, no approximations),
// makes no NaN, and never reads the sign of a zero, on which Min and Max differ between processors.
#pragma once

#include <cstddef>

#include <sidle/simd.hpp>

// Plain NEON. Later releases of Highway have a name of its own for it, and mean by HWY_NEON the one with AES.
#define SIDLE_NEON (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)

// Kernels work on eight lanes, so wider sets gain nothing; and the plain path is always compiled.
#define SIDLE_NARROW_TARGETS (HWY_SCALAR | HWY_EMU128 | HWY_SSE4 | SIDLE_NEON | HWY_WASM)
#if defined(__MINGW32__) && !defined(__clang__)
// GCC spills AVX2 registers with aligned moves, to a stack that it does not align on Windows.
#define HWY_DISABLED_TARGETS (~SIDLE_NARROW_TARGETS)
#else
#define HWY_DISABLED_TARGETS (~(SIDLE_NARROW_TARGETS | HWY_AVX2))
#endif
#define HWY_COMPILE_ALL_ATTAINABLE

#ifdef SIDLE_HIGHWAY_HEADERS_ONLY
// Highway's assertions, which its debug builds have, call its library.
#define HWY_IS_DEBUG_BUILD 0
#endif

#include <hwy/detect_targets.h>

#ifdef HWY_NEON_WITHOUT_AES
#define SIDLE_CHOOSE_NEON HWY_CHOOSE_NEON_WITHOUT_AES
#else
#define HWY_NEON_WITHOUT_AES 0
#define SIDLE_CHOOSE_NEON HWY_CHOOSE_NEON
#endif

/// Calls the copy of `kernel` that was compiled for `simd`, which is available and not `best`.
#define SIDLE_DISPATCH(simd, kernel, ...)                                                 \
  static constexpr decltype(HWY_CHOOSE_FALLBACK(kernel)) copies[] = {                     \
      HWY_CHOOSE_FALLBACK(kernel), HWY_CHOOSE_FALLBACK(kernel), HWY_CHOOSE_SSE4(kernel),  \
      HWY_CHOOSE_AVX2(kernel),     SIDLE_CHOOSE_NEON(kernel),   HWY_CHOOSE_WASM(kernel)}; \
  return copies[static_cast<std::size_t>(simd)](__VA_ARGS__)

namespace sidle::detail {

/// The widest set that this build can use on this processor.
Simd best_simd();

}  // namespace sidle::detail
