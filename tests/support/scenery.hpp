// Pieces of levels as triangle soups, in metres with +y up.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include <sidle/mesh.hpp>
#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

namespace sidle::scenery {

/// Three corners for each triangle.
struct Piece {
  std::vector<Vec3> corners = {};

  Piece& operator+=(const Piece& other) {
    corners.insert(corners.end(), other.corners.begin(), other.corners.end());
    return *this;
  }
  friend Piece operator+(Piece a, const Piece& b) { return a += b; }

  Piece shifted(Vec3 offset) const {
    Piece piece = *this;
    for (Vec3& corner : piece.corners) corner += offset;
    return piece;
  }

  Piece turned(Rotation3 rotation) const {
    Piece piece = *this;
    for (Vec3& corner : piece.corners) corner = rotation * corner;
    return piece;
  }

  Mesh mesh() const { return *Mesh::create({.vertices = corners}); }
};

inline Rotation3 yaw(float degrees) { return Rotation3::about({0, 1, 0}, radians(degrees)); }

/// Lifts +x towards +y.
inline Rotation3 tilt(float degrees) { return Rotation3::about({0, 0, 1}, radians(degrees)); }

inline float sine(float degrees) { return std::sin(radians(degrees)); }
inline float cosine(float degrees) { return std::cos(radians(degrees)); }
inline float tangent(float degrees) { return std::tan(radians(degrees)); }

inline Piece quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return {{a, b, c, a, c, d}}; }

/// A line in x and y, drawn out along z to both sides.
inline Piece profile(const std::vector<Vec2>& line, float half_width = 50) {
  Piece piece;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 a = line[i - 1];
    const Vec2 b = line[i];
    piece += quad({a.x, a.y, -half_width}, {a.x, a.y, half_width}, {b.x, b.y, half_width}, {b.x, b.y, -half_width});
  }
  return piece;
}

/// A level square about the origin.
inline Piece plain(float half_width = 50) { return profile({{-half_width, 0}, {half_width, 0}}, half_width); }

/// A plane through the origin that rises along +x.
inline Piece hillside(float degrees) { return plain().turned(tilt(degrees)); }

/// An upright sheet across x.
inline Piece wall_at(float x) { return profile({{x, -50}, {x, 50}}); }

inline Piece ceiling_at(float y) { return plain().shifted({0, y, 0}); }

/// The six faces of a box.
inline Piece block(Vec3 min, Vec3 max) {
  const Piece tube =
      profile({{min.x, min.y}, {min.x, max.y}, {max.x, max.y}, {max.x, min.y}, {min.x, min.y}}, (max.z - min.z) / 2);
  const auto lid = [&](float z) {
    return quad({min.x, min.y, z}, {min.x, max.y, z}, {max.x, max.y, z}, {max.x, min.y, z});
  };
  return tube.shifted({0, 0, (min.z + max.z) / 2}) + lid(min.z) + lid(max.z);
}

/// A level square about the origin, cut into `cells` by `cells` squares of two triangles each.
inline Piece paving(int cells, float cell_size) {
  const auto edge = [&](int index) { return static_cast<float>(2 * index - cells) * cell_size / 2; };
  Piece piece;
  for (int i = 0; i < cells; ++i) {
    for (int k = 0; k < cells; ++k) {
      piece += quad({edge(i), 0, edge(k)}, {edge(i), 0, edge(k + 1)}, {edge(i + 1), 0, edge(k + 1)},
                    {edge(i + 1), 0, edge(k)});
    }
  }
  return piece;
}

struct Stairs {
  int count = 1;
  float riser = 0;
  float tread = 0;
};

/// A floor, a flight that starts at x = 1, and a landing.
inline Piece stairs(Stairs flight) {
  std::vector<Vec2> line = {{-50, 0}, {1, 0}};
  for (int i = 0; i < flight.count; ++i) {
    line.push_back(line.back() + Vec2{0, flight.riser});
    line.push_back(line.back() + Vec2{flight.tread, 0});
  }
  line.push_back({50, line.back().y});
  return profile(line);
}

/// A floor that rises at x = 1, or with a negative height drops away there.
inline Piece kerb(float height) { return stairs({.riser = height, .tread = 1}); }

}  // namespace sidle::scenery
