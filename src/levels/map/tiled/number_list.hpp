// The numbers in a text, between commas and white space.
#pragma once

#include <cstdint>
#include <string_view>

namespace sidle::levels {

class NumberList {
 public:
  explicit NumberList(std::string_view text) : rest_(text) { skip_gap(); }

  bool empty() const { return rest_.empty(); }
  double take();
  std::uint32_t take_word();

 private:
  void skip_gap();

  std::string_view rest_;
};

}  // namespace sidle::levels
