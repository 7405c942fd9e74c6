// The resolver of every tile tutorial: move along x and back out of any solid tile, then the same along y.
// It does not sweep, and takes a circle for its bounding box. It is a floor for speed, not a rival in quality.
#include <cmath>

#include "harness.hpp"
#include "top_down.hpp"

namespace {

using sidle::Vec2;

constexpr float skin = 0.01f;  // in pixels; keeps a resting box out of the tile that it touches

class TutorialMover {
 public:
  explicit TutorialMover(const sidle::cli::Run2& run)
      : map_(run), per_pixel_{1 / map_.tile_size.x, 1 / map_.tile_size.y}, centres_(run.spawns) {}

  void step(std::size_t character, const sidle::cli::InputRow<2>& input) {
    move<0>(centres_[character], input.move.x * map_.dt);
    move<1>(centres_[character], input.move.y * map_.dt);
  }

 private:
  int cell_at(int axis, float place) const { return static_cast<int>(std::floor(place * per_pixel_[axis])); }

  template <int Axis>
  void move(Vec2& centre, float distance) const {
    if (distance == 0) return;
    constexpr int other = 1 - Axis;
    const Vec2 half = map_.half_size;
    centre[Axis] += distance;
    const int front = cell_at(Axis, centre[Axis] + std::copysign(half[Axis], distance));
    const int last = cell_at(other, centre[other] + half[other]);
    for (int side = cell_at(other, centre[other] - half[other]); side <= last; ++side) {
      if (!(Axis == 0 ? map_.is_solid(front, side) : map_.is_solid(side, front))) continue;
      const float face = static_cast<float>(distance < 0 ? front + 1 : front) * map_.tile_size[Axis];
      centre[Axis] = face - std::copysign(half[Axis] + skin, distance);
      return;
    }
  }

  sidle::bench::TopDown map_;
  Vec2 per_pixel_;
  std::vector<Vec2> centres_;
};

}  // namespace

int main(int argc, char** argv) { return sidle::bench::play<TutorialMover, 2>(argc, argv); }
