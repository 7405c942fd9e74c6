#include "window/window.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <SDL.h>

#include "png/encode.hpp"
#include "window/gl_functions.hpp"

namespace sidle::playground {
namespace {

[[noreturn]] void fail(const std::string& what) { throw std::runtime_error(what + ": " + SDL_GetError()); }

// With no display, SDL falls back on one of these without a word.
bool is_unseen(std::string_view driver) { return driver == "offscreen" || driver == "dummy" || driver == "evdev"; }

}  // namespace

Window::Sdl::Sdl(bool must_be_seen) {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
  // Merely trying Wayland where there is none writes an error.
  if (!SDL_getenv("WAYLAND_DISPLAY")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,offscreen");
#endif
  const bool has_video = SDL_Init(SDL_INIT_VIDEO) == 0;
  if (!has_video || (must_be_seen && is_unseen(SDL_GetCurrentVideoDriver()))) {
    SDL_Quit();
    throw std::runtime_error("there is no display to open a window on; --smoke-test --screenshot FILE.png needs none");
  }
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // If this fails, the keyboard is still there.
  SDL_StopTextInput();                         // An input method would swallow held keys.
}

Window::Sdl::~Sdl() { SDL_Quit(); }

Window::Window(int width, int height, bool must_be_seen) : sdl_(must_be_seen) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  window_.reset(SDL_CreateWindow("sidle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window_) fail("no window could be opened");
  SDL_SetWindowMinimumSize(window_.get(), least_width, least_height);
  context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) fail("OpenGL 3.3 is not available");
  load_gl_functions();
  SDL_GL_SetSwapInterval(must_be_seen ? 1 : 0);
}

Vec2 Window::size() const {
  SDL_Point points = {};
  SDL_GetWindowSize(window_.get(), &points.x, &points.y);
  return to_vec2(points);
}

float Window::pixels_per_point() const {
  int width = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, nullptr);
  return width > 0 ? static_cast<float>(width) / size().x : 1;
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_.get(), title.c_str()); }

void Window::clear() const {
  SDL_GL_MakeCurrent(window_.get(), context_.get());
  glClearColor(0.87f, 0.89f, 0.91f, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Window::save(const std::filesystem::path& path) const {
  constexpr int channels = 3;
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width * height * channels));
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  const std::vector<std::uint8_t> png =
      apps::encode_png({.columns = width, .rows = height, .pixels = pixels, .is_bottom_up = true});

  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(png.data()), static_cast<std::streamsize>(png.size()));
  if (!file.flush()) throw std::runtime_error(path.string() + ": cannot be written: " + std::strerror(errno));
}

void Window::present() { SDL_GL_SwapWindow(window_.get()); }

}  // namespace sidle::playground
