// Telling steps from walls. The round foot meets a step at a steep angle, like a wall; what differs is what lies above.
#pragma once

#include <optional>

#include "movement/capsule/contact_planes.hpp"
#include "movement/capsule/local_limits.hpp"

namespace sidle::detail {

/// Answers from the facets as they lay when last measured.
class StepEdges {
 public:
  /// `footing` is the height of the last walkable face underfoot.
  StepEdges(const ContactPlanes& around, const LocalLimits& limits, float footing)
      : around_(around), limits_(limits), footing_(footing) {}

  /// Whether a steep contact carries the capsule like a floor, because it ends within a step of the floor.
  bool is_step(const Plane& plane, bool climbing) const;

  /// Whether a contact is a step whose edge is beside the capsule, so that it cannot be rolled over.
  bool is_high_step(const Plane& plane) const {
    return abs(plane.normal().y) < least_support && may_end_within(limits_.step, footing_, plane) &&
           top_of(plane).value_or(far_away) - footing_ <= limits_.step;
  }

  /// Whether a contact is an edge that sticks out, with no walkable face that leads up to it from this side.
  bool is_ledge(const Plane& plane) const;

  /// The normal of the walkable face that ends at a contact, or else of a level one.
  Vec3 tread_normal(const Plane& plane) const;

  /// Whether any ground is so near that a step could count from it.
  bool has_floor_in_reach() const;

  /// Whether a contact is flat enough to stand on, and yet is a ledge higher than a step.
  bool is_too_high(const Plane& plane) const {
    return limits_.has_low_step() && plane.seen.height - footing_ > limits_.step && is_ledge(plane);
  }

  /// If a contact is the edge of a walkable face, with no steep face above it: the edge's height.
  std::optional<float> edge_height(const Plane& plane) const;

  /// The height at which whatever makes a steep contact ends, if it ends nearby.
  std::optional<float> top_of(const Plane& plane) const;

  /// The height of the floor under the capsule from which a steep contact is one step up, if there is one.
  std::optional<float> tread_before(const Plane& plane) const;

  /// Whether a contact that is not level is an edge with no ground beyond it, down to the depth of a step or a snap.
  bool is_above_drop(const Plane& plane) const;

 private:
  /// The heights of what lies at a steep contact, and just behind it.
  struct Surroundings {
    float tread = -far_away;    // of the contact, if a walkable face ends there
    float highest = -far_away;  // of all the facets that meet there
    float bevel = far_away;     // of the nearest edge of a walkable face just above and behind
    bool rises_on = false;      // a steep face goes on upwards from it

    std::optional<float> edge() const { return tread == -far_away || rises_on ? std::nullopt : std::optional(tread); }
  };

  /// Whatever makes a contact ends no lower than that.
  static bool may_end_within(float rise, float base, const Plane& plane) {
    return plane.seen.height - skin - base <= rise;
  }

  Surroundings survey(const Plane& plane) const;
  bool goes_on_outwards(const Plane& plane, const Nearby& nearby, Vec2 outwards) const;
  bool sticks_out(const Plane& plane, const Nearby& nearby) const;
  bool is_outline(const Plane& plane, const Triangle& corners, Vec3 corner) const;
  float floor_height(const Plane& plane, bool climbing) const;

  template <class Visitor>
  void for_each_facet_at(const Plane& plane, Visitor&& visit) const;

  const ContactPlanes& around_;
  const LocalLimits& limits_;
  float footing_;
};

}  // namespace sidle::detail
