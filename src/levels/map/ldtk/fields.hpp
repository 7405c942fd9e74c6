// The custom fields of LDtk.
#pragma once

#include <sidle/properties.hpp>

#include "levels/json.hpp"

namespace sidle::levels {

/// The fields of a level or an entity.
Properties fields_of(const Json& owner);

}  // namespace sidle::levels
