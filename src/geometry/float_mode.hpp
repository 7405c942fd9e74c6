// Shields the library's arithmetic from the caller's floating-point mode.
#pragma once

#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace sidle::detail {

/// While one lives, the thread rounds to nearest and keeps denormals. Every public call that computes begins with one.
class StandardFloatMode {
 public:
  StandardFloatMode() : callers_(read()) {
    if ((callers_ & unusual) != 0) write(callers_ & ~unusual);
  }
  ~StandardFloatMode() {
    if ((callers_ & unusual) != 0) write(callers_);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#if defined(__SSE__) || defined(_M_X64)
  using Word = unsigned;
  static constexpr Word unusual = 0xe040;  // flush to zero, the rounding mode, denormals are zero
  static Word read() { return _mm_getcsr(); }
  static void write(Word mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__) && defined(__GNUC__)
  using Word = std::uint64_t;
  static constexpr Word unusual = 0x01c0'0000;  // flush to zero, the rounding mode
  static Word read() {
    Word mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(Word mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
  using Word = unsigned;
  static constexpr Word unusual = 0;
  static Word read() { return 0; }
  static void write(Word /*mode*/) {}
#endif

  Word callers_;
};

}  // namespace sidle::detail
