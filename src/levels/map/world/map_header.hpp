// The size of a Tiled map, without reading its layers.
#pragma once

#include <optional>
#include <string_view>

#include <sidle/vec.hpp>

namespace sidle::levels {

/// In pixels. Nothing if the header does not tell: only that of a finite, orthogonal map does.
std::optional<Vec2> size_in_header(std::string_view bytes);

}  // namespace sidle::levels
