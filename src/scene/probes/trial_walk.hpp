// Walking a copy of a character straight ahead, by the solver's own steps, to see what it would meet.
#pragma once

#include <optional>

#include "movement/horizontal_part.hpp"
#include "movement/move_budget.hpp"
#include "scene/probes/character_query.hpp"
#include "world/order.hpp"

namespace sidle::detail {

/// Off the ground it goes on level, as how far it would fall depends on a speed that a probe is not given.
template <int D>
class TrialWalk {
 public:
  /// It is to go by the horizontal part of `reach`.
  TrialWalk(const CharacterQuery<D>& query, const CharacterState<D>& state, Vec<D> reach)
      : query_(query),
        state_(state),
        start_(precise(state.position)),
        reach_(length(precise(horizontal_part(reach, query.up())))),
        heading_(reach_ > 0 ? precise(horizontal_part(reach, query.up())) * (1 / reach_) : DVec<D>{}),
        stride_(max(stride_in_radii * query.radius(), min(reach_, longest_walk()) / usual_strides)) {}

  /// Takes one more stride. Returns false once it has met a wall, or gone far enough.
  bool go_on() {
    if (wall_ || is_stuck_ || covered() >= reach_) return false;
    is_too_long_ = is_too_long_ || covered() >= longest_walk() || ++strides_ > max_strides;
    if (is_too_long_) return false;
    const CharacterState<D> before = state_;
    if (!advance(stride_) && !is_stuck_) return true;
    // A long stride is also turned by an edge that it would just miss, so short ones decide.
    state_ = before;
    wall_.reset();
    is_stuck_ = false;
    for (int i = 0; i < short_strides && !is_stuck_; ++i) {
      if (advance(stride_ / short_strides)) break;
    }
    if (wall_ && !is_stuck_) stop_in_corner();
    return !wall_;
  }

  /// Takes all the strides that are left.
  const std::optional<Hit<D>>& finish() {
    while (go_on()) continue;
    return wall_;
  }

  const CharacterState<D>& state() const { return state_; }
  const Contacts<D>& contacts() const { return step_.contacts; }
  bool is_within_reach() const { return covered() <= reach_; }
  /// Whether it has given up on the way.
  bool is_too_long() const { return is_too_long_; }

 private:
  static constexpr double stride_in_radii = 0.5;
  static constexpr int short_strides = 8;  // in one

  /// How far beyond where it is stopped the bare shape may be said to touch, in radii. Along a nearly level face the
  /// skin is much longer than it is thick.
  static constexpr double longest_skin = 0.125;

  /// These bound the cost: a reach of more strides than this has longer ones, and slopes may take some more.
  static constexpr int usual_strides = 1024;
  static constexpr int max_strides = 16 * usual_strides;

  /// Shares of a stride: it is stuck if it gains less, and turned if it goes more aside.
  static constexpr double least_headway = 0.01;
  static constexpr double least_turn = 0.005;

  double longest_walk() const { return double{longest_move_in_radii} * query_.radius(); }
  double ahead_of(Vec<D> point) const { return dot(precise(point) - start_, heading_); }
  double covered() const { return ahead_of(state_.position); }
  double closing(Vec<D> normal) const { return -dot(precise(normal), heading_); }

  /// Takes a step of this length, and returns whether it has met a wall.
  bool advance(double way) {
    const Vec<D> from = state_.position;
    step_ = query_.step(state_, {.move = rounded(heading_ * way)});
    is_too_long_ = is_too_long_ || !step_.ok;
    if (is_too_long_) return false;
    is_stuck_ = dot(precise(step_.motion), heading_) < least_headway * way;
    offer(wall_met(from, way));
    offer(character_met(from));
    return wall_.has_value();
  }

  /// A wall that it meets at a shallow angle is touched far ahead, unless another stops the walk before that.
  void stop_in_corner() {
    CharacterState<D> state = state_;
    const Input<D> input = {.move = rounded(heading_ * stride_)};
    query_.step(state, input);
    if (dot(precise(query_.step(state, input).motion), heading_) >= least_headway * stride_) return;
    const auto stop = static_cast<float>(max(ahead_of(state.position), 0.0) + longest_skin * query_.radius());
    wall_->distance = min(wall_->distance, stop);
    wall_->fraction = min(static_cast<float>(wall_->distance / reach_), 1.f);
  }

  void offer(std::optional<Hit<D>> hit) {
    if (!hit) return;
    const double head_on = is_stuck_ ? 1 : closing(normalized(horizontal_part(hit->normal, query_.up())));
    const double furthest = covered() + longest_skin * query_.radius() / max(head_on, least_turn);
    hit->distance = min(hit->distance, static_cast<float>(furthest));
    if (hit->distance > reach_ || (wall_ && hit->distance >= wall_->distance)) return;
    hit->distance = max(hit->distance, 0.f);
    hit->fraction = min(static_cast<float>(hit->distance / reach_), 1.f);
    wall_ = hit;
  }

  /// What held the last stride back. The riser of a step may be touched too, but holds nothing back.
  std::optional<Hit<D>> wall_met(Vec<D> from, double way) const {
    const DVec<D> made = precise(step_.motion);
    const DVec<D> aside = precise(horizontal_part(step_.motion, query_.up())) - heading_ * dot(made, heading_);
    const bool was_turned = D == 3 && length(aside) > least_turn * way;
    if (!was_turned && !is_stuck_) return std::nullopt;

    const Touch<D>* wall = nullptr;
    for (const Touch<D>& contact : step_.contacts) {
      // On a slope it can be wedged under a ceiling that does not face it.
      const bool opposes = closing(contact.normal) > least_turn || (is_stuck_ && is_overhead_or_beside(contact.normal));
      if (contact.side != Side::floor && opposes &&
          (wall == nullptr || closing(contact.normal) > closing(wall->normal))) {
        wall = &contact;
      }
    }
    if (was_turned && wall != nullptr && is_climbed_next(*wall)) return std::nullopt;
    // The walk has slid round a curved wall, or shied from a steep one, so a sweep says where it is first touched.
    if (was_turned || (is_stuck_ && wall == nullptr)) {
      const std::optional<Hit<D>> swept = sweep_from(from + query_.up() * dot(step_.motion, query_.up()));
      if (swept &&
          (wall != nullptr ? dot(swept->normal, wall->normal) > same_wall : is_stuck_ || is_over_a_step(*swept)))
        return swept;
    }
    if (wall == nullptr) return std::nullopt;
    const double gap = dot(precise(state_.position) - aside - precise(wall->point), precise(wall->normal)) -
                       query_.extent_towards(wall->normal);
    const double rest = closing(wall->normal) > least_turn ? gap / closing(wall->normal) : 0;
    const Surface<D>& surface = *wall;
    return Hit<D>{surface, wall->point, wall->normal, 0, static_cast<float>(covered() + min(rest, stride_))};
  }

  bool is_overhead_or_beside(Vec<D> normal) const {
    return dot(normal, query_.up()) < -least_turn || closing(normal) > -least_turn;
  }

  /// The cosine of the angle by which a curved wall may turn within a stride.
  static constexpr float same_wall = 0.7f;

  /// A high step turns the stride that arrives at it, and is climbed only by the next.
  bool is_climbed_next(const Touch<D>& riser) const {
    CharacterState<D> state = state_;
    const Step<D> next = query_.step(state, {.move = rounded(heading_ * stride_)});
    const double gap = dot(precise(state.position) - precise(riser.point), precise(riser.normal)) -
                       query_.extent_towards(riser.normal);
    return next.stepped_up && gap < 0;
  }

  bool is_over_a_step(const Hit<D>& hit) const {
    return dot(hit.point - state_.position, query_.up()) + query_.half_height() > query_.step_height() &&
           hit.distance < covered() + stride_ / 2;
  }

  std::optional<Hit<D>> sweep_from(Vec<D> from) const {
    std::optional<Hit<D>> hit =
        query_.shape_cast(query_.shape(), from, rounded(heading_ * (2 * stride_))).colliders.first();
    if (!hit || hit->fraction == 0) return std::nullopt;
    hit->distance += static_cast<float>(ahead_of(from));
    return hit;
  }

  /// The solver's steps see colliders alone, so the stride is swept among the characters.
  std::optional<Hit<D>> character_met(Vec<D> from) const {
    std::optional<Hit<D>> first;
    query_.for_each_character_hit(from, step_.motion, [&](const Hit<D>& hit) {
      if (query_.is_walkable(hit.normal) || closing(hit.normal) <= 0) return;
      if (!first || comes_before(hit, *first)) first = hit;
    });
    if (first) first->distance = static_cast<float>(ahead_of(from) + first->fraction * (covered() - ahead_of(from)));
    return first;
  }

  const CharacterQuery<D>& query_;
  CharacterState<D> state_;
  DVec<D> start_;
  double reach_;
  DVec<D> heading_;  // of length 1
  double stride_;
  int strides_ = 0;
  bool is_stuck_ = false;
  bool is_too_long_ = false;
  Step<D> step_;
  std::optional<Hit<D>> wall_;
};

}  // namespace sidle::detail
