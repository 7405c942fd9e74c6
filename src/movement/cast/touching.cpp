#include "movement/cast/touching.hpp"

#include <algorithm>
#include <tuple>

namespace sidle::detail {
namespace {

// Within the play, a circle on a flat face touches the corner of the next tile too, at a slight angle.
constexpr double hidden_arc = 0.999;

// A slide that keeps less than this share of the wish is a rest.
constexpr double least_speed = 1e-6;

bool is_alike(const Brace& a, const Brace& b) {
  const auto same_face = [](const Face& p, const Face& q) {
    return p.is_arc == q.is_arc && is_same_way(p.normal, q.normal);
  };
  const auto faces = a.corner.faces();
  const auto others = b.corner.faces();
  return a.surface.collider == b.surface.collider && a.surface.character == b.surface.character &&
         a.is_one_way == b.is_one_way &&
         std::equal(faces.begin(), faces.end(), others.begin(), others.end(), same_face);
}

auto place_of(const Brace& brace) { return std::tuple(brace.low.y, brace.low.x, brace.high.y, brace.high.x); }

/// By value, so that the order in which a level was built changes nothing.
auto rank(const Brace& brace) {
  const Face& face = brace.corner.sides[0];
  return std::tuple(face.is_arc, brace.corner.count, face.normal.y, face.normal.x, face.gap, place_of(brace),
                    brace.surface.collider.index);
}

}  // namespace

void Touching::add(const Brace& brace) {
  for (Brace& known : std::span(braces_.data(), count_)) {
    if (!is_alike(known, brace)) continue;
    const bool takes_over = brace.squareness > known.squareness ||
                            (brace.squareness == known.squareness && place_of(brace) < place_of(known));
    const Corner other = takes_over ? known.corner : brace.corner;
    if (takes_over) known = brace;
    for (std::size_t i = 0; i < other.count; ++i) {
      Face& face = known.corner.sides[i];
      face.ahead = max(face.ahead, other.sides[i].ahead);
      face.behind = max(face.behind, other.sides[i].behind);
    }
    return;
  }
  if (count_ < capacity) braces_[count_++] = brace;
}

void Touching::tidy() {
  if (count_ < 2) return;
  const std::span all(braces_.data(), count_);
  std::sort(all.begin(), all.end(), [](const Brace& a, const Brace& b) { return rank(a) < rank(b); });
  const auto is_hidden = [&](const Face& arc) {
    return std::any_of(all.begin(), all.end(), [&](const Brace& flat) {
      return !flat.corner.sides[0].is_arc && dot(flat.corner.sides[0].normal, arc.normal) > hidden_arc;
    });
  };
  // Arcs are ranked last, so the flat faces stay where they are.
  const auto kept_end = std::remove_if(all.begin(), all.end(), [&](const Brace& brace) {
    return brace.corner.sides[0].is_arc && is_hidden(brace.corner.sides[0]);
  });
  count_ = static_cast<std::size_t>(kept_end - all.begin());
}

bool Touching::blocks(Precise2 direction) const {
  for (const Brace& brace : braces()) {
    if (brace.corner.blocks(direction)) return true;
  }
  return false;
}

double Touching::extent(Precise2 normal, Precise2 direction) const {
  double furthest = 0;
  for (const Brace& brace : braces()) {
    for (const Face& face : brace.corner.faces()) {
      if (is_same_way(face.normal, normal)) furthest = max(furthest, face.extent(direction));
    }
  }
  return furthest;
}

// There is a choice only at a corner. An opening of the body's exact width is offered in just one place, so it comes
// first; and of two such, the one that the body has not been following.
std::optional<Leg> Touching::slide(Precise2 wish, Precise2 came_along, double play) const {
  if (!blocks(wish)) return Leg{wish};
  std::optional<Leg> best;
  std::tuple<bool, double, double> best_merit;
  for (const Brace& brace : braces()) {
    for (const Face& face : brace.corner.faces()) {
      const double along = cross(face.normal, wish);
      const Precise2 direction = perpendicular(face.normal) * (along < 0 ? -1 : 1);
      if (!face.is_entered(wish) || abs(along) < least_speed || blocks(direction)) continue;
      const double followed = extent(face.normal, direction);
      const bool is_opening = followed > play && extent(-face.normal, direction) > play;
      const std::tuple merit(is_opening, is_opening ? -abs(dot(direction, came_along)) : 0, abs(along));
      if (best && merit <= best_merit) continue;
      best = {direction, abs(along), max(followed, least_leg(play)), face.is_arc};
      if (has_drifted(face.gap, play)) best->onto_face = face.normal * -face.gap;
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace sidle::detail
