// The custom fields of LDtk.
#pragma once

#include <sidle/properties.hpp>

#include "levels/json.hpp"

namespace sidle::levels {

/// The fields of a level or an entity. `referred_levels`, if given, gets what `MapObject` has under that name.
Properties fields_of(const Json& owner, Properties* referred_levels = nullptr);

}  // namespace sidle::levels
