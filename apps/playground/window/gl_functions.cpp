#include "window/gl_functions.hpp"

#include <stdexcept>
#include <string>

#include <SDL_video.h>

namespace sidle::playground {
namespace {

template <class Function>
void load_gl_function(Function& function, const char* name) {
  function = reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
  if (!function) throw std::runtime_error(std::string("OpenGL 3.3 is not available: the driver lacks ") + name);
}

}  // namespace

void load_gl_functions() {
#define SIDLE_GL_LOAD(name) load_gl_function(name, #name);
  SIDLE_GL_FUNCTIONS(SIDLE_GL_LOAD)
#undef SIDLE_GL_LOAD
}

}  // namespace sidle::playground
