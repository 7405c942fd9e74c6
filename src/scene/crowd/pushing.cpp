// Projected Gauss-Seidel over the presses, island by island, from a start that is exact for rows.
#include "scene/crowd/pushing.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "movement/horizontal_part.hpp"
#include "scene/crowd/manners.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/presses.hpp"
#include "scene/crowd/rows.hpp"

namespace sidle::detail {
namespace {

// A sweep goes over an island's presses forwards and backwards. A small island gets many, and a horde does with few.
constexpr std::size_t least_sweeps = 4;
constexpr std::size_t most_sweeps = 32;
constexpr std::size_t presses_of_all_sweeps = 4096;

// An island has agreed once a sweep changes less than this share of what the first did.
constexpr float agreed_share = 1e-4f;

// In radii. One that is pushed at a wall leans on it by at least this, and so keeps its contact or finds it gone.
constexpr float least_lean = 0.05f;

// A wedge could fling one aside at any speed. So nobody is pushed faster than this many times the fastest of its
// island.
constexpr float fastest_push = 1.5f;

template <int D>
Vec<D> at_most(Vec<D> motion, float most) {
  return dot(motion, motion) > square(most) ? motion * (most / length(motion)) : motion;
}

/// Returns by how much it has changed the press.
template <int D>
float relax(Press<D>& press, Vec<D>* motions) {
  const Vec<D> a = motions[press.a];
  const Vec<D> b = motions[press.b];
  const float change = max(dot(press.normal, b - a) - press.gap, -press.amount);
  press.amount += change;
  motions[press.a] = a + press.normal * (change * press.share);
  motions[press.b] = b - press.normal * (change * (1 - press.share));
  return abs(change);
}

template <int D>
class Agreement {
 public:
  explicit Agreement(SceneData<D>& scene)
      : scene_(scene),
        crowd_(scene.crowd),
        place_of_(crowd_.pushing.place_of),
        pushers_(crowd_.pushing.pushers),
        presses_(crowd_.pushing.presses),
        motions_(crowd_.pushing.motions) {}

  void reach() {
    form_islands();
    if (pushers_.empty()) return;
    sort_presses();
    start_from_wishes();
    carry_riders(riders_);
    settle_rows(crowd_);
    settle_islands();
    hand_out();
  }

 private:
  template <class Visitor>
  void for_each_listed_press(const Visitor& visit) const {
    for (const Batch<D>& batch : scene_.batches)
      std::for_each(batch.crowd.presses.begin(), batch.crowd.presses.end(), visit);
  }

  /// While islands form, `island` is the parent in a union-find forest.
  std::uint32_t island_of(std::uint32_t index) {
    std::uint32_t& place = place_of_[index];
    if (place == no_index) {
      place = static_cast<std::uint32_t>(pushers_.size());
      pushers_.push_back({.index = index, .island = place, .start = crowd_.members[index].start});
    }
    std::uint32_t root = place;
    while (pushers_[root].island != root) root = pushers_[root].island = pushers_[pushers_[root].island].island;
    return root;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = island_of(a);
    const std::uint32_t second = island_of(b);
    pushers_[max(first, second)].island = min(first, second);
  }

  void form_islands() {
    pushers_.clear();
    for_each_listed_press([&](const Press<D>& press) {
      if (press.pair != nullptr) join(press.a, press.b);
    });
    for (const Rider<D>& rider : crowd_.riders) {
      if (rider.has_masses) join(rider.index, rider.carrier);
    }
    for (Pusher<D>& pusher : pushers_) pusher.island = pushers_[pusher.island].island;  // a parent comes earlier
    const auto key = [](const Pusher<D>& p) {
      return std::tuple(p.island, p.start.x, p.start.y, p.start[D - 1], p.index);
    };
    std::sort(pushers_.begin(), pushers_.end(),
              [&](const Pusher<D>& a, const Pusher<D>& b) { return key(a) < key(b); });
    for (std::uint32_t i = 0; i < pushers_.size(); ++i) place_of_[pushers_[i].index] = i;
    sort_riders();
  }

  /// Those with masses come first, island by island.
  void sort_riders() {
    std::vector<Rider<D>>& riders = crowd_.riders;
    for (Rider<D>& rider : riders) rider.island = rider.has_masses ? pushers_[place_of_[rider.index]].island : no_index;
    std::sort(riders.begin(), riders.end(), [](const Rider<D>& a, const Rider<D>& b) {
      return std::tie(a.island, a.height, a.index) < std::tie(b.island, b.height, b.index);
    });
    const auto with_masses =
        std::count_if(riders.begin(), riders.end(), [](const Rider<D>& r) { return r.has_masses; });
    riders_ = std::span(riders).first(static_cast<std::size_t>(with_masses));
  }

  /// A counting sort by `a`. Walls matter only to pushers.
  void sort_presses() {
    std::vector<Press<D>>& walls = crowd_.pushing.walls;
    walls.clear();
    for (const Pusher<D>& pusher : pushers_) {
      const Member<D>& member = crowd_.members[pusher.index];
      if (member.is_at_wall) list_walls(scene_.characters[pusher.index], member, walls);
    }
    const auto for_each_press = [&](const auto& visit) {
      for_each_listed_press([&](const Press<D>& press) {
        if (place_of_[press.a] != no_index) visit(press);
      });
      std::for_each(walls.begin(), walls.end(), visit);
    };
    for_each_press([&](const Press<D>& press) { ++pushers_[place_of_[press.a]].first_press; });
    std::uint32_t count = 0;
    for (Pusher<D>& pusher : pushers_) pusher.first_press = count += pusher.first_press;
    presses_.resize(count);
    for_each_press([&](Press<D> press) {
      press.a = place_of_[press.a];
      press.b = press.pair != nullptr ? place_of_[press.b] : static_cast<std::uint32_t>(pushers_.size());
      presses_[--pushers_[press.a].first_press] = press;
    });
    const auto key = [](const Press<D>& p) { return std::tuple(p.b, p.normal.x, p.normal.y, p.normal[D - 1], p.gap); };
    for (std::size_t i = 0; i < pushers_.size(); ++i) {
      const std::span<Press<D>> own = presses_of(i, i + 1);
      std::sort(own.begin(), own.end(), [&](const Press<D>& a, const Press<D>& b) { return key(a) < key(b); });
    }
  }

  std::span<Press<D>> presses_of(std::size_t first, std::size_t end) const {
    return {presses_.data() + pushers_[first].first_press,
            presses_.data() + (end < pushers_.size() ? pushers_[end].first_press : presses_.size())};
  }

  void start_from_wishes() {
    for (const Press<D>& press : presses_) {
      if (press.pair == nullptr) note_wall(crowd_.members[pushers_[press.a].index], press.normal, pushers_[press.a]);
    }
    for (Press<D>& press : presses_) {
      if (press.facing > 0) meet_face_to_face(pushers_[press.a], pushers_[press.b], press);
    }
    motions_.clear();
    for (Pusher<D>& pusher : pushers_) {
      const Member<D>& member = crowd_.members[pusher.index];
      motions_.push_back(member.wish);
      if (pusher.sidestep == 0) continue;
      motions_.back() += dodge_of(member, pusher.sidestep);
      pusher.is_pressed = true;
    }
    motions_.push_back({});
  }

  void carry_riders(std::span<Rider<D>> riders) {
    for (Rider<D>& rider : riders) {
      const Vec<D> carry = motions_[place_of_[rider.carrier]] + rider.lag;
      motions_[place_of_[rider.index]] += carry - std::exchange(rider.carry, carry);
    }
  }

  void settle_islands() {
    std::size_t rider = 0;
    for (std::size_t first = 0, end = 0; first < pushers_.size(); first = end) {
      const std::uint32_t island = pushers_[first].island;
      while (end < pushers_.size() && pushers_[end].island == island) ++end;
      const std::size_t first_rider = rider;
      while (rider < riders_.size() && riders_[rider].island == island) ++rider;
      const std::span<Vec<D>> motions = std::span(motions_).subspan(first, end - first);
      float fastest = 0;
      for (const Vec<D> motion : motions) fastest = max(fastest, dot(motion, motion));
      settle(presses_of(first, end), riders_.subspan(first_rider, rider - first_rider));
      if (first_rider != rider) continue;  // their carries are in the motions, and must come out whole
      for (Vec<D>& motion : motions) motion = at_most(motion, fastest_push * sqrt(fastest));
    }
  }

  void settle(std::span<Press<D>> presses, std::span<Rider<D>> riders) {
    if (presses.empty()) return;
    const std::size_t sweeps = clamp(presses_of_all_sweeps / presses.size(), least_sweeps, most_sweeps);
    Vec<D>* const motions = motions_.data();
    float agreed = 0;
    for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
      float change = 0;
      carry_riders(riders);
      for (Press<D>& press : presses) change = max(change, relax(press, motions));
      for (std::size_t i = presses.size(); i-- > 0;) change = max(change, relax(presses[i], motions));
      if (sweep == 0) agreed = agreed_share * change;
      if (change <= agreed) break;
    }
    carry_riders(riders);
  }

  void hand_out() {
    for (const Press<D>& press : presses_) {
      if (press.amount == 0) continue;
      Pusher<D>& pusher = pushers_[press.a];
      if (press.pair != nullptr) {
        press.pair->is_pressed = pusher.is_pressed = pushers_[press.b].is_pressed = true;
      } else {
        const Member<D>& member = crowd_.members[pusher.index];
        pusher.lean -= press.normal * min(press.amount, max(length(member.wish), least_lean * member.radius));
      }
    }
    for (const Rider<D>& rider : riders_) motions_[place_of_[rider.index]] -= rider.carry;
    for (std::size_t i = 0; i < pushers_.size(); ++i) {
      hand_out(pushers_[i], motions_[i]);
      place_of_[pushers_[i].index] = no_index;
    }
  }

  /// The fences go by the agreed motion without the lean, or one at a wall would be given room that it cannot use.
  void hand_out(const Pusher<D>& pusher, Vec<D> motion) {
    Member<D>& member = crowd_.members[pusher.index];
    motion = at_most(motion, max(length(member.wish), long_move * member.radius));
    if (pusher.is_pressed) {
      member.push = horizontal_part(motion - member.wish + pusher.lean, member.vertical());
      member.likely = motion;
      const float travel = member.was_tried ? member.travel + longest_step * length(member.push)
                                            : longest_step * length(member.wish + member.push);
      if (travel > member.travel) crowd_.margins.emplace_back(pusher.index, splat<D>(travel - member.travel));
      member.travel = max(member.travel, travel);
    }
    member.wish = motion;
  }

  SceneData<D>& scene_;
  Crowd<D>& crowd_;
  std::vector<std::uint32_t>& place_of_;
  std::vector<Pusher<D>>& pushers_;
  std::vector<Press<D>>& presses_;
  std::vector<Vec<D>>& motions_;
  std::span<Rider<D>> riders_;  // those with masses
};

}  // namespace

template <int D>
void agree_on_pushes(SceneData<D>& scene) {
  Agreement<D>(scene).reach();
}

template void agree_on_pushes(SceneData<2>&);
template void agree_on_pushes(SceneData<3>&);

}  // namespace sidle::detail
