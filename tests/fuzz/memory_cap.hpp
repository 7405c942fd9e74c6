#pragma once

namespace sidle::fuzz {

/// While one lives, sidle's own large allocations fail. A small file may rightly declare millions of cells, and to fill
/// them would take all the fuzzer's time. An allocation that no limit allows goes through, for libFuzzer to report.
struct MemoryCap {
  MemoryCap();
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap();
};

}  // namespace sidle::fuzz
