// Shields the library's arithmetic from the caller's floating-point mode.
#pragma once

#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <intrin.h>
#endif

namespace sidle::detail {

/// While one lives, the thread rounds to nearest, keeps denormals, and traps no floating-point exception. Every public
/// call that computes begins with one.
class StandardFloatMode {
 public:
  StandardFloatMode() : callers_(read()) {
    if (is_unusual()) write((callers_ & ~mode_bits) | standard);
  }
  ~StandardFloatMode() {
    if (is_unusual()) write(callers_);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
#if defined(__SSE__) || defined(_M_X64)
  using Word = unsigned;
  static constexpr Word mode_bits = 0xffc0;  // flush to zero, the rounding mode, the traps' masks, denormals are zero
  static constexpr Word standard = 0x1f80;
  static Word read() { return _mm_getcsr(); }
  static void write(Word mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__) || defined(_M_ARM64)
  using Word = std::uint64_t;
  static constexpr Word mode_bits = 0x01c0'9f00;  // flush to zero, the rounding mode, the traps
  static constexpr Word standard = 0;
#if defined(__GNUC__) || defined(__clang__)
  static Word read() {
    Word mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(Word mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
  static constexpr int fpcr = 0x5a20;
  static Word read() { return static_cast<Word>(_ReadStatusReg(fpcr)); }
  static void write(Word mode) { _WriteStatusReg(fpcr, static_cast<std::int64_t>(mode)); }
#endif
#else
  using Word = unsigned;
  static constexpr Word mode_bits = 0;
  static constexpr Word standard = 0;
  static Word read() { return 0; }
  static void write(Word /*mode*/) {}
#endif

  bool is_unusual() const { return (callers_ & mode_bits) != standard; }

  Word callers_;
};

}  // namespace sidle::detail
