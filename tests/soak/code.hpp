// Writes values and scripts as C++ on the public API. Every number reads back with all its bits.
#pragma once

#include <string>
#include <string_view>

#include "soak/scenes/script.hpp"

namespace sidle::soak {

inline std::string code(std::string_view words) { return std::string(words); }
std::string code(float number);
std::string code(int number);
std::string code(std::size_t number);
std::string code(ColliderId id);
std::string code(Rotation2 rotation);
std::string code(Rotation3 rotation);
template <int D>
std::string code(Vec<D> vector);
template <int D>
std::string code(Pose<D> pose);
template <int D>
std::string code(const Shape<D>& shape);
template <int D>
std::string code(const ColliderDef<D>& def);
template <int D>
std::string code(const Input<D>& input);

/// The code of all the parts, in a row.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string all;
  ((all += code(parts)), ...);
  return all;
}

/// Statements that declare a scene of that name and play the script in it, up to the call of its last tick.
template <int D>
std::string code_before_last_tick(const Script<D>& script, std::string_view name);

/// The same, with the last tick.
template <int D>
std::string code_to_play(const Script<D>& script, std::string_view name) {
  return text(code_before_last_tick(script, name), name, ".tick(", script.dt, ");\n");
}

/// A whole source file, whose one test has these statements. They may call the first character `hero`.
std::string test_file(std::string_view statements);

}  // namespace sidle::soak
