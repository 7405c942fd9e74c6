// The trace: every character's position and ground state at every tick, as CSV.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <sidle/character.hpp>

#include "output_file.hpp"
#include "run.hpp"

namespace sidle::cli {

template <int D>
class Trace {
 public:
  /// Writes the header, so that a file that cannot take the run fails before it.
  Trace(OutputFile& file, const Run<D>& run);

  void record(std::uint32_t tick, std::span<const CharacterState<D>> characters);
  /// Writes the rows that are still held back.
  void flush();

 private:
  OutputFile& file_;
  std::string rows_;
};

extern template class Trace<2>;
extern template class Trace<3>;

}  // namespace sidle::cli
