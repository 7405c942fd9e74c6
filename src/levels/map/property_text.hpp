// What the text of a property says.
#pragma once

#include <optional>
#include <string_view>

#include "levels/finite.hpp"
#include "levels/map/names.hpp"
#include "levels/number.hpp"

namespace sidle::levels {

/// Nothing unless it is one finite number.
inline std::optional<float> number_in(std::string_view text) {
  const std::optional<float> number = parse_number<float>(text);
  return number && is_finite(*number) ? number : std::nullopt;
}

/// Nothing unless it is true, false, 1 or 0.
inline std::optional<bool> flag_in(std::string_view text) {
  if (text == "1" || same_name(text, "true")) return true;
  if (text == "0" || same_name(text, "false")) return false;
  return std::nullopt;
}

}  // namespace sidle::levels
