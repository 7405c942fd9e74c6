#include "trace.hpp"

#include <string_view>

#include "number_text.hpp"

namespace sidle::cli {
namespace {

constexpr std::size_t bytes_per_write = 1U << 18U;
constexpr std::string_view shortest_row = "0,0,0,0,air\n";

std::string_view name_of(Ground ground) {
  if (ground == Ground::ground) return "ground";
  return ground == Ground::steep ? "steep" : "air";
}

}  // namespace

template <int D>
Trace<D>::Trace(OutputFile& file, const Run<D>& run) : file_(file) {
  file_.demand_room(run.moves() * shortest_row.size());
  file_.write(D == 3 ? "tick,character,x,y,z,ground\n" : "tick,character,x,y,ground\n");
}

template <int D>
void Trace<D>::record(std::uint32_t tick, std::span<const CharacterState<D>> characters) {
  const std::string start = number_text(tick) + ',';
  for (std::size_t i = 0; i < characters.size(); ++i) {
    append_number(rows_ += start, i);
    for (int axis = 0; axis < D; ++axis) append_number(rows_ += ',', characters[i].position[axis]);
    rows_ += ',';
    rows_ += name_of(characters[i].ground);
    rows_ += '\n';
    if (rows_.size() >= bytes_per_write) flush();
  }
}

template <int D>
void Trace<D>::flush() {
  file_.write(rows_);
  rows_.clear();
}

template class Trace<2>;
template class Trace<3>;

}  // namespace sidle::cli
