// The 3D solver: moves a capsule in short strides, each planned among the planes around it.
#pragma once

#include <cstdint>
#include <optional>

#include "movement/capsule/contact_planes.hpp"
#include "movement/capsule/local_limits.hpp"
#include "movement/capsule/step_edges.hpp"
#include "movement/capsule/stride.hpp"
#include "movement/contact_list.hpp"
#include "movement/move.hpp"

namespace sidle::detail {

class CapsuleMover {
 public:
  /// `shape` is a sphere or a capsule, and `up` has length 1.
  CapsuleMover(const MoveContext<3>& context, const Shape3& shape, const Vec3& position, const Vec3& up);

  void walk(const WalkMove<3>& move, const WalkLimits& limits);
  void slide(const SlideMove<3>& move);
  const MoveResult<3>& finish(Contacts3& contacts);

 private:
  using Waypoint = ContactPlanes::Waypoint;

  /// What the capsule stands or slides on.
  struct Support {
    Vec3 normal = {};
    std::uint32_t collider = 0;
    float footing = 0;  // the height of the last walkable face underfoot
    bool is_ledge = false;
  };

  /// One way of trying a stride on the ground.
  struct Attempt {
    float share;          // of the wish
    bool uses_steps;      // it rides on steps, and on faces that are barely walkable
    float least_headway;  // the share of the wish below which its stride is not taken
  };

  enum class Verdict : std::uint8_t { done, try_again, give_up };

  /// How a move along the capsule's axis ended.
  struct VerticalMove {
    bool stopped = false;     // on ground, or under a ceiling
    bool slid = false;        // along something too steep to stop it
    bool is_sliding = false;  // it still does at the end
  };

  // capsule_mover.cpp: cutting a move into strides. A function that takes a stride returns how many it has used up.
  template <class Length, class Stride>
  void in_strides(const Length& whole_length, const Stride& take_stride);
  float prepare_stride(const Bounds3& moves, float range, float more_below);
  float run_on(Vec3 stride) { return is_long_move() ? sweep_on(stride) : 0; }
  bool is_long_move() const { return strides_left_ > strides_per_sweep; }
  float sweep_on(Vec3 stride);
  float slide_stride(Vec3 wish);
  float go_while_held(Vec3 stride, Vec3 load);

  // capsule_contacts.cpp: what is touched at the end, and what was hit on the way.
  void report_touching(Contacts3& contacts);
  const Plane* report_floor(Contacts3& contacts);
  void report(const Plane& plane, Vec3 normal, Side side, Contacts3& contacts) const;
  void note_hits(bool sinks_next = false);
  bool note_walls_below(float lift);
  bool flies_at_high_step(const Plane& plane) const;
  void note(const Touch3& hit);
  Touch3 hit_on(const Plane& plane, Side side) const;
  Side side_of(const Plane& plane) const;
  void describe(const Plane& plane, Vec3 normal, Side side, bool is_on_face, Touch3& contact) const;

  // capsule_walk.cpp: on the ground.
  float walk_stride(Heading heading);
  float prepare_ground_stride(const Heading& heading);
  bool stand();
  Vec3 plan(const Heading& heading, bool uses_steps);
  float stretch_on_step(const Heading& heading) const;
  Verdict try_stride(const Heading& heading, Attempt attempt, Vec3 stride, const Waypoint& start);
  VerticalMove sink(const Heading& heading, float depth);
  bool flies_off_edge(const Heading& heading) const;
  bool leads_off_the_ground(const Heading& heading, Attempt attempt, Vec3 stride, VerticalMove sunk);
  bool way_goes_on(const Heading& heading);
  const Plane* high_step_ahead(const Heading& heading) const;
  float meet_high_step(const Heading& heading);
  void step_up(const Heading& heading, const Plane& plane);
  void drop_through();
  void leave_ground(Ground now);

  // capsule_fall.cpp: in the air, and coming down.
  float fly(Heading heading, float rise);
  float prepare_air_stride(const Heading& heading, float rise);
  void find_tread(const Heading& heading);
  void fly_across(const Heading& heading, bool rises, bool may_step);
  void rise_or_fall(float distance, bool rises);
  void end_fall(Vec3 move);
  VerticalMove move_vertically(float rise, Vec2 wish, float slide_limit);
  void note_sliding(bool is_final);
  std::optional<Vec3> way_down(float distance, Vec2 wish);
  std::optional<Vec3> way_up(float distance);
  bool land(float distance);
  bool rest_on_floor(float within, float drop = 0);
  bool rest_on_step(Vec2 wish, float within);
  void rest_on(const Plane& plane, float footing, bool is_ledge);
  void rest_in_crease(Vec3 deflected);
  float foot() const { return around_.at().y - around_.half_axis() - outer_radius; }

  Vec3 up_of_gravity() const { return limits_.has_gravity() ? around_.context().frame.up() : Vec3{}; }
  StepEdges step_edges() const { return {around_, limits_, support_.footing}; }

  ContactPlanes around_;
  LocalLimits limits_ = {};
  Ground ground_ = Ground::air;
  Support support_ = {};
  float rise_ = 0;           // of the whole move; a landing or a ceiling ends it
  float flight_radius_ = 0;  // of the arc in which it would fall if the ground ended
  Vec2 last_stride_ = {};    // as seen from above

  float strides_left_ = 0;  // in the move, with the present one
  int strides_to_sweep_ = 0;
  bool has_arrived_ = false;  // by a stride or a push, and what it touches there is yet to be noted

  std::optional<HitLog<3>> hits_;     // most moves hit nothing, and need not pay for clearing it
  std::optional<Touch3> sunk_along_;  // what turned the last sinking aside; a hit only if that is not taken back
  MoveResult<3> result_ = {};
};

}  // namespace sidle::detail
