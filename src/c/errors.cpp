#include "c/errors.hpp"

#include <array>
#include <cstdio>

namespace sidle::c {
namespace {

thread_local std::array<char, 1024> last_error = {};

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

}  // namespace

void set_last_error(std::string_view call, std::string_view fault) {
  std::size_t length = 0;
  for (const std::string_view part : {call, std::string_view(call.empty() ? "" : ": "), fault}) {
    length += part.copy(last_error.data() + length, last_error.size() - length);
  }
  if (length == last_error.size()) {
    --length;
    while (length > 0 && continues_a_character(last_error[length])) --length;
  }
  last_error[length] = '\0';
}

void Listener::tell() const {
  // A copy, as the callback may make calls that fail.
  const auto line = last_error;
  if (on_error != nullptr) {
    on_error(user, line.data());
  } else {
    static_cast<void>(std::fprintf(stderr, "sidle: %s\n", line.data()));
  }
}

extern "C" {

const char* sidle_last_error() { return last_error.data(); }

void sidle_clear_error() { last_error[0] = '\0'; }
}

}  // namespace sidle::c
