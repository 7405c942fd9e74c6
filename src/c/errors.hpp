// Where the reason for a failed call goes.
#pragma once

#include <string_view>

#include <sidle/sidle.h>

namespace sidle::c {

/// Makes "call: fault" this thread's last error, or `fault` alone if `call` is empty. It allocates nothing.
void set_last_error(std::string_view call, std::string_view fault);

/// The error callback of a world or a scene.
struct Listener {
  sidle_error_callback on_error = nullptr;
  void* user = nullptr;

  /// Passes on this thread's last error.
  void tell() const;
};

}  // namespace sidle::c
