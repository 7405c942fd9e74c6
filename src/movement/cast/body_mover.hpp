// The 2D solver: moves a box or a circle in straight legs. What it touches gives the direction of each leg, and a cast
// gives its length. Nothing is approximate but the way round a circle, so a box needs no skin.
#pragma once

#include <optional>

#include "movement/cast/body_space.hpp"
#include "movement/mover.hpp"

namespace sidle::detail {

template <>
class Mover<2> {
 public:
  /// `shape` is a box or a circle, and `up` has length 1.
  Mover(const Stage<2>& stage, const Shape2& shape, Vec2 position, Vec2 up);

  void travel(const Journey<2>& journey, const Abilities& abilities);
  void slide(const Glide<2>& glide);
  Arrival<2> finish(Contacts2& contacts);

 private:
  /// What the body stands or slides on.
  struct Support {
    Precise2 normal = {};
    double gap = 0;
    Surface<2> surface = {};
  };

  // body_mover.cpp: what all moves share, and the move without gravity.
  const Touching& touching();
  void put(Precise2 place);
  double advance(Precise2 direction, double distance);
  bool may_take_leg() { return legs_left_-- > 0; }
  bool has_gravity() const { return abilities_.walkable != nothing_walkable; }
  void mark_trail() const;
  void escape_overlaps();
  double follow(const Leg& leg, double wished, double left);
  std::optional<Leg> way_round_corner(Precise2 direction);
  Touch2 touch_of(const Brace& brace, const Face& face) const;

  // body_walk.cpp: under gravity. A function that takes `left`, a share of the move, returns what it leaves of that.
  double walk(double left);
  Leg leg_over_ground();
  bool settle(double depth);
  bool step_up();
  void drop_through();
  double fly(double left);
  bool round_or_hit_ceiling();
  bool is_level_held();
  std::optional<Support> support();
  bool bears(const Face& face) const;
  bool is_too_high(const Face& face) const;
  bool is_step(const Face& rim) const;
  double hop() const;

  BodySpace space_;
  Precise2 at_;
  Precise2 up_;
  Abilities abilities_ = {.walkable = nothing_walkable};
  int legs_left_;

  Touching touching_;
  bool felt_ = false;
  double depth_ = 0;

  Precise2 forward_ = {};  // of length 1 and level, or zero
  double level_distance_ = 0;
  double rise_ = 0;
  Precise2 came_along_ = {};
  Ground ground_ = Ground::air;
  Support support_ = {};

  Arrival<2> arrival_ = {};
};

}  // namespace sidle::detail
