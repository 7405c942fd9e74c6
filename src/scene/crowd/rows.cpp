#include "scene/crowd/rows.hpp"

#include <span>

namespace sidle::detail {
namespace {

// A row goes on through a pusher whose two presses are within 25 degrees of opposite, and whose others are within 17
// degrees of square to them.
constexpr float least_straightness = 0.9f;
constexpr float most_slant = 0.3f;

// A wall weighs this many times all of its row.
constexpr double weight_of_a_wall = 1e6;

template <int D>
class RowSolver {
 public:
  explicit RowSolver(Crowd<D>& crowd) : crowd_(crowd), pushing_(crowd.pushing), row_(crowd.pushing.row) {}

  void settle_all() {
    std::vector<Press<D>>& presses = pushing_.presses;
    for (std::uint32_t i = 0; i < presses.size(); ++i) {
      for (const std::uint32_t side : {presses[i].a, presses[i].b}) {
        if (is_wall(side)) continue;
        Pusher<D>& pusher = pushing_.pushers[side];
        if (pusher.degree++ < pusher.presses.size()) pusher.presses[pusher.degree - 1] = i;
      }
    }
    for (Press<D>& press : presses) {
      if (press.is_in_a_row || !press.is_by_mass) continue;
      const bool goes_on_at_a = next_in_row(press.a, press) != nullptr;
      if (goes_on_at_a == (next_in_row(press.b, press) != nullptr)) continue;
      line_up(goes_on_at_a ? press.b : press.a, &press);
      pool();
      hand_out();
    }
  }

 private:
  bool is_wall(std::uint32_t side) const { return side == pushing_.pushers.size(); }
  static Vec<D> away_from(std::uint32_t side, const Press<D>& press) {
    return side == press.a ? -press.normal : press.normal;
  }

  Press<D>* next_in_row(std::uint32_t side, const Press<D>& from) const {
    if (is_wall(side)) return nullptr;
    const Pusher<D>& pusher = pushing_.pushers[side];
    if (pusher.degree > pusher.presses.size()) return nullptr;
    Press<D>* next = nullptr;
    for (const std::uint32_t i : std::span(pusher.presses).first(pusher.degree)) {
      Press<D>& press = pushing_.presses[i];
      const float cosine = dot(away_from(side, press), away_from(side, from));
      if (&press == &from || abs(cosine) < most_slant) continue;
      if (next != nullptr || cosine > -least_straightness || !press.is_by_mass || press.is_in_a_row) return nullptr;
      next = &press;
    }
    return next;
  }

  void line_up(std::uint32_t side, Press<D>* press) {
    row_.clear();
    Vec<D> from_behind = {};
    double gaps = 0;
    double total_mass = 0;
    for (;;) {
      const Vec<D> onwards = press != nullptr ? away_from(side, *press) : Vec<D>{};
      const Vec<D> ahead = normalized(from_behind + onwards);
      const double mass = is_wall(side) ? 0 : crowd_.members[pushing_.pushers[side].index].mass;
      row_.push_back({side, press, ahead, mass, dot(pushing_.motions[side], ahead) + gaps});
      total_mass += mass;
      if (press == nullptr) break;
      press->is_in_a_row = true;
      gaps += press->gap;
      from_behind = onwards;
      side = side == press->a ? press->b : press->a;
      press = next_in_row(side, *press);
    }
    for (InRow<D>* const end : {&row_.front(), &row_.back()}) {
      if (is_wall(end->pusher)) end->mass = weight_of_a_wall * total_mass;
    }
  }

  /// Pools adjacent violators: whoever would overtake the next moves with it, at the mean by mass.
  void pool() {
    for (std::size_t i = 0; i < row_.size(); ++i) {
      InRow<D>& last = row_[i];
      last.joint_mass = last.mass;
      last.joint_motion = last.motion;
      last.joint_first = i;
      while (last.joint_first > 0 && row_[last.joint_first - 1].joint_motion > last.joint_motion) {
        const InRow<D>& behind = row_[last.joint_first - 1];
        last.joint_mass += behind.joint_mass;
        last.joint_motion += (behind.joint_motion - last.joint_motion) * (behind.joint_mass / last.joint_mass);
        last.joint_first = behind.joint_first;
      }
    }
  }

  void hand_out() {
    for (std::size_t end = row_.size(); end > 0; end = row_[end - 1].joint_first) {
      const InRow<D>& last = row_[end - 1];
      double impulse = 0;
      for (std::size_t i = last.joint_first; i < end; ++i) {
        const InRow<D>& one = row_[i];
        const double change = last.joint_motion - one.motion;
        if (!is_wall(one.pusher)) pushing_.motions[one.pusher] += one.ahead * static_cast<float>(change);
        impulse -= one.mass * change;
        if (i + 1 == end) break;
        const double amount = impulse * (1 / one.mass + 1 / row_[i + 1].mass);
        one.to_next->amount = static_cast<float>(clamp<double>(amount, 0, max_magnitude));
      }
    }
  }

  Crowd<D>& crowd_;
  Pushing<D>& pushing_;
  std::vector<InRow<D>>& row_;
};

}  // namespace

template <int D>
void settle_rows(Crowd<D>& crowd) {
  RowSolver<D>(crowd).settle_all();
}

template void settle_rows(Crowd<2>&);
template void settle_rows(Crowd<3>&);

}  // namespace sidle::detail
