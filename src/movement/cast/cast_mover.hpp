// The 2D solver: moves a box or a circle in legs. What it touches gives the direction of each leg, and a cast gives
// its length. Nothing is approximate but a walk over a round corner, so a box needs no skin.
#pragma once

#include <optional>

#include "movement/cast/body_space.hpp"
#include "movement/contact_list.hpp"
#include "movement/move.hpp"
#include "movement/move_budget.hpp"

namespace sidle::detail {

class CastMover {
 public:
  /// `shape` is a box or a circle, and `up` has length 1.
  CastMover(const MoveContext<2>& context, const Shape2& shape, Vec2 position, Vec2 up);

  void walk(const WalkMove<2>& move, const WalkLimits& limits);
  void slide(const SlideMove<2>& move);
  MoveResult<2> finish(Contacts2& contacts);

 private:
  /// What the body stands or slides on.
  struct Support {
    DVec2 normal = {};
    Surface<2> surface = {};
    double radius = 0;  // of a round corner
    bool has_drifted = false;
  };

  // cast_mover.cpp: what all moves share, and the move without gravity.
  const Manifold& manifold();
  void put(DVec2 place);
  double advance(DVec2 direction, double distance);
  void allow_legs_for(double distance) { legs_left_ = substeps_for(distance / space_.body().half_size.x); }
  bool may_take_leg() { return (legs_left_ % substeps_of_a_cycle != 0 || has_got_on()) && legs_left_-- > 0; }
  bool has_got_on();
  bool has_gravity() const { return limits_.walkable != nothing_walkable; }
  void mark_trail() const;
  void depenetrate(bool is_held);
  void widen_tolerance();
  double go_along(const Leg& leg, double distance);
  double follow(const Leg& leg, DVec2 motion, double left);
  double roll_round(const Face& arc, DVec2 motion, double left);
  std::optional<Leg> way_round_corner(DVec2 direction);

  // cast_contacts.cpp: what is reported.
  template <class Visitor>
  void for_each_face(const Visitor& visit) const;
  void note_blocking(DVec2 direction);
  void note_followed(const Face& followed, DVec2 direction, double run, bool is_last);
  void list_touches(Contacts2& contacts);
  void add_wedge_floor(Contacts2& contacts);
  Touch2 touch_of(const FaceContact& contact, const Face& face) const;

  // cast_walk.cpp: under gravity. A function that takes `left`, a share of the move, returns what it leaves of that.
  void end_fall();
  double follow_ground(double left);
  double step_up_or_stop(DVec2 direction, double distance);
  Leg leg_over_ground();
  double go_vertically(DVec2 direction, double distance);
  bool settle(double depth, double leeway = 0);
  bool keeps_to_ground(double leeway);
  bool regains_ground();
  bool leaps_off_edge();
  bool may_be_at_step();
  bool step_up();
  void step_back(double distance);
  bool is_only_fenced(DVec2 direction);
  bool step_up_from_air();
  void drop_through();
  double fly(double left);
  bool round_or_hit_ceiling();
  bool is_horizontal_blocked();
  std::optional<Support> support();
  bool is_seam(const Corner& corner, const Face& top) const;
  double drift() const;
  bool supports(const Face& face) const;
  bool is_too_high(const Face& face) const;
  bool is_step(DVec2 normal) const;
  bool is_ledge(const Face& face) const;
  DVec2 outwards_at(DVec2 normal) const;
  void plumb_beside_edge(DVec2 normal, double depth, Manifold& below) const;
  BodySpace plumb_space() const;
  double least_tread() const;
  double hop() const;

  BodySpace space_;
  DVec2 at_;
  DVec2 up_;
  WalkLimits limits_ = {.walkable = nothing_walkable};
  int legs_left_ = 0;
  DVec2 cycle_start_ = {far_away, far_away};

  double stretch_ = 1;  // of the shortest legs, while they follow each other

  Manifold manifold_;
  bool is_manifold_fresh_ = false;
  Depths depths_;

  DVec2 forward_ = {};  // of length 1 and horizontal, or zero
  double horizontal_distance_ = 0;
  double rise_ = 0;
  double free_fall_ = 0;  // how far it would fall in this move if it had no ground
  DVec2 slide_motion_ = {};
  DVec2 came_along_ = {};
  Ground ground_ = Ground::air;
  Support support_ = {};

  HitLog<2> hits_;
  MoveResult<2> result_ = {};
};

}  // namespace sidle::detail
