#include "platform.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sidle::cli {
namespace {

constexpr double full_turn_degrees = 360;
constexpr double radians_per_degree = 2 * std::numbers::pi / full_turn_degrees;

Rotation2 spun(float radians, Vec2 /*up*/) { return Rotation2::by(radians); }
Rotation3 spun(float radians, Vec3 up) { return Rotation3::about(up, radians); }

}  // namespace

template <int D>
Timetable<D>::Timetable(const Platform<D>& platform, double tick_rate, Vec<D> up)
    : collider_{.shape = Box<D>{platform.size}, .position = platform.at}, tick_rate_(tick_rate), up_(up), legs_(1) {
  if (platform.one_way) collider_.one_way = up;
  std::ranges::generate(legs_[0].position, [&, axis = 0]() mutable { return platform.at[axis++]; });
  for (const MotionRow<D>& row : platform.motion) {
    legs_.push_back(continued(legs_.back(), row.tick));
    legs_.back().row = row;
  }
}

template <int D>
Pose<D> Timetable<D>::pose_at(std::uint32_t tick) const {
  const Leg now = continued(leg_at(tick), tick);
  Vec<D> position;
  for (int axis = 0; const double coordinate : now.position) position[axis++] = static_cast<float>(coordinate);
  return {position, spun(static_cast<float>(now.degrees * radians_per_degree), up_)};
}

template <int D>
bool Timetable<D>::moves_at(std::uint32_t tick) const {
  const MotionRow<D>& row = leg_at(tick).row;
  return row.velocity != Vec<D>{} || row.spin_degrees != 0;
}

template <int D>
auto Timetable<D>::leg_at(std::uint32_t tick) const -> const Leg& {
  return *(std::ranges::upper_bound(legs_, tick, {}, [](const Leg& leg) { return leg.row.tick; }) - 1);
}

template <int D>
auto Timetable<D>::continued(Leg leg, std::uint32_t tick) const -> Leg {
  const double seconds = (tick - leg.row.tick) / tick_rate_;
  for (int axis = 0; double& coordinate : leg.position) coordinate += double{leg.row.velocity[axis++]} * seconds;
  leg.degrees = std::remainder(leg.degrees + leg.row.spin_degrees * seconds, full_turn_degrees);
  leg.row.tick = tick;
  return leg;
}

template class Timetable<2>;
template class Timetable<3>;

}  // namespace sidle::cli
