// The names and properties by which map makers mark ladders, water, hazards, pits, bridges and conveyors.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <sidle/map.hpp>

namespace sidle::levels {

/// What a layer, a tile or an object says of itself. What is not set is left to whatever holds it.
struct Meaning {
  /// The bits of the zones that it is. With 0 it is none, whatever holds it.
  std::optional<std::uint32_t> zones = {};
  std::uint32_t denied = 0;  ///< The bits of those that a false property rules out.
  std::optional<bool> trigger = {};
  std::optional<int> floor = {};
  std::optional<Vec2> surface_velocity = {};
  std::string_view warning = {};  ///< About a property that cannot be read.

  /// This, with what it leaves open taken from `outer`.
  Meaning within(const Meaning& outer) const;
  /// Sets the trigger, the floor, the surface velocity and the zone's layer. `solid` must be set.
  void apply_to(Solidity& solidity) const;
};

/// Of a name or a class.
Meaning meaning_of_name(std::string_view name);
Meaning meaning_of_properties(const Properties& properties);

/// Whether it names a zone that is only drawn, as "bg_water" does.
bool names_a_backdrop(std::string_view name);

}  // namespace sidle::levels
