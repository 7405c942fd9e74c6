// Draws the tile art of a map's rooms, under all that Dear ImGui draws.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "draw/cameras.hpp"
#include "map/map_walk.hpp"
#include "window/gl.hpp"
#include "window/window.hpp"

namespace sidle::playground {

class ArtRenderer {
 public:
  explicit ArtRenderer(const Window& window);

  void draw(const MapWalk& walk, const Lens<2>& lens);

 private:
  void aim(const Lens<2>& lens);
  void add(const Batch& batch, const Bounds2& visible);
  void flush();
  void bind(const SharedImage& image);

  const Window& window_;
  GlProgram program_;
  GlVertexArray layout_;
  GlBuffer buffer_;
  SharedImage white_;
  std::map<std::weak_ptr<const apps::Image>, GlTexture, std::owner_less<>> textures_;
  SharedImage image_;           ///< Of the patches that wait.
  std::vector<Patch> waiting_;  ///< To be drawn in one call.
};

}  // namespace sidle::playground
