// The window and its OpenGL context.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <SDL_video.h>

#include <sidle/vec.hpp>

namespace sidle::playground {

class Window {
 public:
  static constexpr int least_width = 480;
  static constexpr int least_height = 320;

  /// One that nobody has to see may be off the screen, so it needs no display. Throws if it cannot be opened.
  Window(int width, int height, bool must_be_seen);

  /// In points, as the mouse and the panels count.
  Vec2 size() const;
  float pixels_per_point() const;

  void set_title(const std::string& title);
  /// Begins a frame.
  void clear() const;
  /// Writes the frame so far as a PNG file, or throws.
  void save(const std::filesystem::path& path) const;
  void present();

 private:
  struct Sdl {
    explicit Sdl(bool must_be_seen);
    ~Sdl();
  };

  Sdl sdl_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace sidle::playground
