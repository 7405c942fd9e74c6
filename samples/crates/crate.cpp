#include "crates/crate.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

namespace sidle::samples {
namespace {

// In seconds. Rounding spreads the impacts along a row of touching crates over less than this.
constexpr float instant = 1e-5f;
constexpr float unlimited = std::numeric_limits<float>::infinity();

struct Impact {
  float seconds = 0;
  int axis = 0;
  std::size_t lower = 0;  ///< The crate with the lower coordinate on the axis.
  std::size_t upper = 0;
};

/// The velocities that immovables leave to a crate in one instant, by touching it or a row that it is in.
struct Leeway {
  Vec2 least = {-unlimited, -unlimited};
  Vec2 most = {unlimited, unlimited};
};

std::optional<Impact> first_impact(std::span<const Crate> crates, float dt) {
  std::optional<Impact> first;
  for (std::size_t i = 0; i < crates.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Crate& a = crates[i];
      const Crate& b = crates[j];
      if (a.is_crushed || b.is_crushed || !(a.is_movable || b.is_movable) || a.velocity == b.velocity) continue;
      const std::optional<Collision2> hit = time_of_impact(a.placed(dt), b.placed(dt));
      if (!hit || (first && first->seconds <= hit->time * dt)) continue;
      const int axis = std::abs(hit->normal.x) >= std::abs(hit->normal.y) ? 0 : 1;
      if ((a.velocity - b.velocity)[axis] * hit->normal[axis] >= 0) continue;  // They overlap, but get no deeper.
      first = hit->normal[axis] < 0 ? Impact{hit->time * dt, axis, i, j} : Impact{hit->time * dt, axis, j, i};
    }
  }
  return first;
}

void advance(std::span<Crate> crates, float dt) {
  for (Crate& crate : crates) {
    if (!crate.is_crushed) crate.position += crate.velocity * dt;
  }
}

/// Comes as near to a stop as the leeway allows.
void brake(Crate& crate, const Leeway& leeway, int axis) {
  if (!crate.is_movable) return;
  crate.is_crushed = leeway.least[axis] > leeway.most[axis];
  if (!crate.is_crushed) crate.velocity[axis] = std::clamp(0.f, leeway.least[axis], leeway.most[axis]);
}

void respond(std::span<Crate> crates, std::span<Leeway> leeways, const Impact& impact) {
  const int axis = impact.axis;
  Crate& lower = crates[impact.lower];
  Crate& upper = crates[impact.upper];
  float& most = leeways[impact.lower].most[axis];
  float& least = leeways[impact.upper].least[axis];
  most = std::min(most, upper.is_movable ? leeways[impact.upper].most[axis] : upper.velocity[axis]);
  least = std::max(least, lower.is_movable ? leeways[impact.lower].least[axis] : lower.velocity[axis]);
  brake(lower, leeways[impact.lower], axis);
  brake(upper, leeways[impact.upper], axis);
}

}  // namespace

void move_crates(std::span<Crate> crates, float dt) {
  std::vector<Leeway> leeways(crates.size());
  while (const std::optional<Impact> impact = first_impact(crates, dt)) {
    advance(crates, impact->seconds);
    dt -= impact->seconds;
    if (impact->seconds > instant) leeways.assign(crates.size(), {});
    respond(crates, leeways, *impact);
  }
  advance(crates, dt);
}

}  // namespace sidle::samples
