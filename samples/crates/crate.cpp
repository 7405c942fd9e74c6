#include "crates/crate.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

namespace sidle::samples {
namespace {

// In seconds. Impacts this close together count as one, so that neither rounding nor the order of crates settles a tie.
constexpr float instant = 2e-6f;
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

/// Every impact that would come if nothing changed course.
std::vector<Impact> impacts_ahead(std::span<const Crate> crates, float dt) {
  std::vector<Impact> impacts;
  for (std::size_t i = 0; i < crates.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Crate& a = crates[i];
      const Crate& b = crates[j];
      if (a.is_crushed || b.is_crushed || !(a.is_movable || b.is_movable) || a.velocity == b.velocity) continue;
      const std::optional<Collision2> hit = time_of_impact(a.placed(dt), b.placed(dt));
      if (!hit) continue;
      const int axis = std::abs(hit->normal.x) >= std::abs(hit->normal.y) ? 0 : 1;
      if ((a.velocity - b.velocity)[axis] * hit->normal[axis] >= 0) continue;  // They overlap, but get no deeper.
      const bool a_is_lower = hit->normal[axis] < 0;
      impacts.push_back({hit->fraction * dt, axis, a_is_lower ? i : j, a_is_lower ? j : i});
    }
  }
  return impacts;
}

void advance(std::span<Crate> crates, float dt) {
  for (Crate& crate : crates) {
    if (!crate.is_crushed) crate.position += crate.velocity * dt;
  }
}

/// Comes as near to a stop as the leeway allows.
void brake(Crate& crate, const Leeway& leeway, int axis) {
  if (!crate.is_movable || crate.is_crushed) return;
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
  for (auto impacts = impacts_ahead(crates, dt); !impacts.empty(); impacts = impacts_ahead(crates, dt)) {
    const float first = std::ranges::min(impacts, {}, &Impact::seconds).seconds;
    advance(crates, first);
    dt -= first;
    if (first > instant) leeways.assign(crates.size(), {});
    for (const Impact& impact : impacts) {
      if (impact.seconds <= first + instant) respond(crates, leeways, impact);
    }
  }
  advance(crates, dt);
}

}  // namespace sidle::samples
