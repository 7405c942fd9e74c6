// 3D shapes as triangles on the graphics card.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sample.hpp"
#include "window/gl.hpp"

namespace sidle::playground {

struct Vertex {
  Vec3 position = {};
  Vec3 normal = {};
  std::uint32_t colour = 0;
};

struct Finish {
  samples::Colour colour = 0;
  bool is_terrain = false;  ///< It bears the metre grid, and shows which faces are steep.
  int meridians = 32;       ///< Of what is round.
};

void add_triangles(std::vector<Vertex>& vertices, const ColliderDef3& body, const Finish& finish);

/// Triangles, drawn once at each of some offsets; at first, once where they are.
class Model {
 public:
  Model();

  void set_triangles(std::span<const Vertex> vertices);
  void set_offsets(std::span<const Vec3> offsets);
  void draw() const;

 private:
  GlVertexArray layout_;
  GlBuffer vertices_;
  GlBuffer offsets_;
  GLsizei vertex_count_ = 0;
  GLsizei offset_count_ = 0;
};

}  // namespace sidle::playground
