#include "world/world_data.hpp"

#include <array>
#include <cstdio>

namespace sidle::detail {

template <int D>
void WorldData<D>::report(std::string_view message) const {
  if (on_error) {
    on_error(message);
  } else {
    static_cast<void>(std::fprintf(stderr, "sidle: %.*s\n", static_cast<int>(message.size()), message.data()));
  }
}

template <int D>
void WorldData<D>::report(std::string_view call, std::string_view fault) const {
  std::array<char, 256> line = {};
  std::size_t length = 0;
  for (const std::string_view part : {call, std::string_view(": "), fault}) {
    length += part.copy(line.data() + length, line.size() - length);
  }
  report({line.data(), length});
}

template struct WorldData<2>;
template struct WorldData<3>;

}  // namespace sidle::detail
