// The moving boxes of a run, and where each is at any tick.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <sidle/collider.hpp>

namespace sidle::cli {

/// A change of a platform's motion, which first acts on the step from `tick` to the next.
template <int D>
struct MotionRow {
  std::uint32_t tick = 0;
  Vec<D> velocity = {};
  double spin_degrees = 0;  ///< A second.
};

template <int D>
struct Platform {
  Vec<D> size = {};
  Vec<D> at = {};
  bool one_way = false;
  std::vector<MotionRow<D>> motion = {};  ///< Sorted by tick.
};

/// Works out each pose from the tick's number, so that a long run adds up no rounding errors.
template <int D>
class Timetable {
 public:
  Timetable(const Platform<D>& platform, double tick_rate, Vec<D> up);

  /// The platform at tick 0.
  const ColliderDef<D>& collider() const { return collider_; }
  Pose<D> pose_at(std::uint32_t tick) const;
  /// Whether it moves on the step from `tick` to the next.
  bool moves_at(std::uint32_t tick) const;

 private:
  /// A row, and where the platform is when that begins to act.
  struct Leg {
    MotionRow<D> row = {};
    std::array<double, D> position = {};
    double degrees = 0;
  };

  const Leg& leg_at(std::uint32_t tick) const;
  Leg continued(Leg leg, std::uint32_t tick) const;

  ColliderDef<D> collider_;
  double tick_rate_;
  Vec<D> up_;
  std::vector<Leg> legs_;
};

extern template class Timetable<2>;
extern template class Timetable<3>;

}  // namespace sidle::cli
