#include "draw/models.hpp"

#include <cmath>
#include <numbers>

#include "draw/colours.hpp"

namespace sidle::playground {
namespace {

class Tessellator {
 public:
  Tessellator(std::vector<Vertex>& vertices, const ColliderDef3& body, const Finish& finish)
      : vertices_(vertices), body_(body), finish_(finish) {}

  void operator()(const Mesh& mesh) {
    for (const Triangle& triangle : mesh.triangles()) flat(triangle);
  }

  void operator()(const HeightField& field) {
    for (const Triangle& triangle : field.triangles()) flat(triangle);
  }

  void operator()(const Box3& box) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto half = [&](int turn) {
        Vec3 edge;
        edge[(axis + turn) % 3] = box.size[(axis + turn) % 3] / 2;
        return edge;
      };
      for (const float side : {-1.f, 1.f}) {
        const Vec3 middle = half(0) * side;
        const Vec3 u = half(1) * side;
        const Vec3 v = half(2);
        flat({middle - u - v, middle + u - v, middle + u + v});
        flat({middle - u - v, middle + u + v, middle - u + v});
      }
    }
  }

  void operator()(const Sphere3& sphere) { (*this)(Capsule3{sphere.radius, 2 * sphere.radius}); }

  // The equator comes twice, once for each cap, and the band between the two is the shaft.
  void operator()(const Capsule3& capsule) {
    const int rings_per_cap = finish_.meridians / 4;
    const float angle = 2 * std::numbers::pi_v<float> / static_cast<float>(finish_.meridians);
    const auto corner = [&](int ring, int meridian) {
      const bool is_upper = ring <= rings_per_cap;
      const float down = angle * static_cast<float>(is_upper ? ring : ring - 1);
      const float round = angle * static_cast<float>(meridian);
      const Vec3 normal = {std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round)};
      add(normal * capsule.radius + Vec3{.y = capsule.height / 2 - capsule.radius} * (is_upper ? 1 : -1), normal);
    };
    constexpr Cell quad[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int ring = 0; ring <= 2 * rings_per_cap; ++ring) {
      for (int meridian = 0; meridian < finish_.meridians; ++meridian) {
        for (const Cell offset : quad) corner(ring + offset.y, meridian + offset.x);
      }
    }
  }

 private:
  void flat(const Triangle& corners) {
    const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (const Vec3 corner : corners) add(corner, normal);
  }

  void add(Vec3 point, Vec3 normal) {
    vertices_.push_back({body_.position + body_.rotation * point * body_.scale, body_.rotation * normal,
                         rgba(finish_.colour, finish_.is_terrain ? 1 : 0)});
  }

  std::vector<Vertex>& vertices_;
  const ColliderDef3& body_;
  const Finish& finish_;
};

template <class Item>
GLsizei upload(GLuint buffer, std::span<const Item> items) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), GL_STATIC_DRAW);
  return static_cast<GLsizei>(items.size());
}

}  // namespace

void add_triangles(std::vector<Vertex>& vertices, const ColliderDef3& body, const Finish& finish) {
  body.shape.visit(Tessellator(vertices, body, finish));
}

Model::Model() {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  gl_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
  gl_attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
  gl_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
  glBindBuffer(GL_ARRAY_BUFFER, offsets_);
  gl_attribute(3, 3, GL_FLOAT, sizeof(Vec3), 0);
  glVertexAttribDivisor(3, 1);
  set_offsets(std::vector<Vec3>(1));
}

void Model::set_triangles(std::span<const Vertex> vertices) { vertex_count_ = upload(vertices_, vertices); }
void Model::set_offsets(std::span<const Vec3> offsets) { offset_count_ = upload(offsets_, offsets); }

void Model::draw() const {
  if (vertex_count_ == 0 || offset_count_ == 0) return;
  glBindVertexArray(layout_);
  glDrawArraysInstanced(GL_TRIANGLES, 0, vertex_count_, offset_count_);
}

}  // namespace sidle::playground
