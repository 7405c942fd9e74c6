// A level together with the character's shape: all that the rules need to know about space.
#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "geometry.hpp"

namespace referee {

struct Arena {
  virtual ~Arena() = default;
  // Distance from the shape centred at `centre` to the level: negative inside, at most `radius`.
  virtual double gap(Vec centre) const = 0;
  // True only where no legal path of at most `reach` joins the two centres.
  virtual bool unreachable(Vec from, Vec to, double reach) const = 0;

  double radius = 0;  // half the shape's width; every tolerance is a share of it
};

// An upright capsule in a triangle soup.
class MeshArena final : public Arena {
 public:
  MeshArena(const std::string& obj_path, const nlohmann::json& character) {
    radius = character.at("radius");
    half_axis_ = {0, character.at("height").get<double>() / 2 - radius, 0};
    read_obj(obj_path);
    root_ = build(0, triangles_.size());
  }

  double gap(Vec centre) const override {
    const Vec a = centre - half_axis_;
    const Vec b = centre + half_axis_;
    const Vec margin = Vec{1, 1, 1} * (2 * radius);
    double best = 2 * radius;
    visit(root_, a - margin, b + margin,
          [&](const Triangle& t) { best = std::min(best, segment_to_triangle(a, b, t)); });
    return best - radius;
  }

  // Going round a point of the level, at a radius from it, takes half a circle at the least.
  bool unreachable(Vec from, Vec to, double reach) const override {
    bool crossed = false;
    if (reach < std::numbers::pi * radius)
      visit(root_, lower(from, to), upper(from, to),
            [&](const Triangle& t) { crossed |= segment_crosses(from, to, t); });
    return crossed;
  }

 private:
  struct Node {
    Vec lo, hi;
    size_t begin, end;
    size_t left = 0, right = 0;  // the children, where there is more than one triangle
  };

  void read_obj(const std::string& path) {
    std::ifstream in(path);
    std::vector<Vec> vertices;
    for (std::string line; std::getline(in, line);) {
      std::istringstream words(line);
      std::string kind;
      words >> kind;
      if (Vec v; kind == "v" && words >> v.x >> v.y >> v.z) vertices.push_back(v);
      if (kind != "f") continue;
      std::vector<Vec> face;
      for (std::string word; words >> word;) {
        const long index = std::stol(word);
        face.push_back(vertices.at(static_cast<size_t>(index > 0 ? index - 1 : std::ssize(vertices) + index)));
      }
      for (size_t i = 2; i < face.size(); ++i) triangles_.push_back({face[0], face[i - 1], face[i]});
    }
    if (triangles_.empty()) throw std::runtime_error("no triangles in " + path);
  }

  size_t build(size_t begin, size_t end) {
    Node node{triangles_[begin][0], triangles_[begin][0], begin, end};
    for (size_t i = begin; i < end; ++i)
      for (const Vec v : triangles_[i]) node.lo = lower(node.lo, v), node.hi = upper(node.hi, v);
    if (end - begin > 1) {
      const Vec size = node.hi - node.lo;
      const int across = size.y >= size.z ? 1 : 2;
      const int axis = size.x >= size[across] ? 0 : across;
      const size_t middle = (begin + end) / 2;
      std::nth_element(triangles_.data() + begin, triangles_.data() + middle, triangles_.data() + end,
                       [&](const Triangle& a, const Triangle& b) {
                         return (a[0] + a[1] + a[2])[axis] < (b[0] + b[1] + b[2])[axis];
                       });
      node.left = build(begin, middle);
      node.right = build(middle, end);
    }
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  template <class Visitor>
  void visit(size_t index, Vec lo, Vec hi, const Visitor& visitor) const {
    const Node& node = nodes_[index];
    for (int axis = 0; axis < 3; ++axis)
      if (node.lo[axis] > hi[axis] || node.hi[axis] < lo[axis]) return;
    if (node.end - node.begin == 1) return visitor(triangles_[node.begin]);
    visit(node.left, lo, hi, visitor);
    visit(node.right, lo, hi, visitor);
  }

  Vec half_axis_;
  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
  size_t root_ = 0;
};

// A box or a circle in a JSON tile map. Outside the map is solid.
class TileArena final : public Arena {
 public:
  TileArena(const std::string& map_path, const nlohmann::json& character) {
    const auto map = nlohmann::json::parse(std::ifstream(map_path));
    columns_ = map.at("width");
    rows_ = map.at("height");
    tile_ = {map.at("tileWidth"), map.at("tileHeight")};
    if (character.at("shape") == "circle") {
      radius = rounding_ = character.at("radius");
    } else {
      half_ = Vec{character.at("size")[0], character.at("size")[1]} * 0.5;
      radius = std::min(half_.x, half_.y);
    }
    for (const int tile : map.at("layers").at("collision")) room_.push_back(tile == 0 ? unvisited : solid);
    number_rooms();
  }

  double gap(Vec c) const override {
    const Vec margin = half_ + Vec{1, 1} * (rounding_ + radius);
    double best = radius;
    for (int row = row_of(c.y - margin.y); row <= row_of(c.y + margin.y); ++row)
      for (int column = column_of(c.x - margin.x); column <= column_of(c.x + margin.x); ++column) {
        if (room(column, row) != solid) continue;
        const double dx = std::abs(c.x - (column + 0.5) * tile_.x) - tile_.x / 2 - half_.x;
        const double dy = std::abs(c.y - (row + 0.5) * tile_.y) - tile_.y / 2 - half_.y;
        best = std::min(best, (dx > 0 && dy > 0 ? std::hypot(dx, dy) : std::max(dx, dy)) - rounding_);
      }
    return best;
  }

  bool unreachable(Vec from, Vec to, double) const override {
    return room(column_of(from.x), row_of(from.y)) != room(column_of(to.x), row_of(to.y));
  }

 private:
  static constexpr int solid = -1, unvisited = -2;

  int column_of(double x) const { return static_cast<int>(std::clamp(std::floor(x / tile_.x), -1.0, 1.0 * columns_)); }
  int row_of(double y) const { return static_cast<int>(std::clamp(std::floor(y / tile_.y), -1.0, 1.0 * rows_)); }
  size_t cell(int column, int row) const {
    return static_cast<size_t>(row) * static_cast<size_t>(columns_) + static_cast<size_t>(column);
  }
  int room(int column, int row) const {
    return column < 0 || row < 0 || column >= columns_ || row >= rows_ ? solid : room_[cell(column, row)];
  }

  // Free cells that share an edge are one room; nothing may move between rooms.
  void number_rooms() {
    for (int seed = 0; seed < columns_ * rows_; ++seed)
      for (std::vector<std::array<int, 2>> open{{seed % columns_, seed / columns_}}; !open.empty();) {
        const auto [c, r] = open.back();
        open.pop_back();
        if (room(c, r) != unvisited) continue;
        room_[cell(c, r)] = seed;
        open.insert(open.end(), {{c - 1, r}, {c + 1, r}, {c, r - 1}, {c, r + 1}});
      }
  }

  int columns_ = 0, rows_ = 0;
  Vec tile_, half_;
  double rounding_ = 0;
  std::vector<int> room_;
};

}  // namespace referee
