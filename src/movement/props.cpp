// A solver would push a character out of a prop that overlaps it, so such a prop is hidden from the solver. While the
// overlap is shallow a fence stands in for it, which blocks and bears the character where it is.
#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "movement/capsule/depenetration.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_moves.hpp"
#include "movement/clip_velocity.hpp"
#include "movement/closing_speed.hpp"
#include "world/narrow_phase.hpp"
#include "world/ranking.hpp"

namespace sidle::detail {
namespace {

// With those of a crowd. A prop that gets no fence lets the character pass.
constexpr std::size_t max_fences = 64;

/// A character's shape, with as much of its skin as a solver would restore.
template <int D>
struct Hull {
  CastShape<D> shape;
  float margin = 0;  // that much of the skin
  float radius = 0;  // with it; of a box, its lesser half-size
};

Hull<2> hull_of(const Shape2& shape, const CharacterState2& state) {
  const CharacterSize size = size_of(shape);
  return {cast_shape_of(shape, Pose2(state.position), {}), 0, min(size.radius, size.height / 2)};
}

Hull<3> hull_of(const Shape3& shape, const CharacterState3& state) {
  constexpr float kept_skin = skin - 0.95f * tolerated_wear;
  const CharacterSize size = size_of(shape);
  const float margin = kept_skin * size.radius;
  const Pose3 pose = {state.position, Rotation3::between({0, 1, 0}, state.up)};
  return {cast_shape_of(Capsule3{size.radius + margin, size.height + 2 * margin}, pose, {}), margin,
          size.radius + margin};
}

/// The props that a character overlaps where it is.
template <int D>
class PropOverlaps {
 public:
  PropOverlaps(const MoveContext<D>& context, const Shape<D>& shape, const CharacterState<D>& state)
      : context_(context), hull_(hull_of(shape, state)) {}

  /// Puts the deepest first, and returns the total.
  std::size_t list(std::span<Contact<D>> contacts) const {
    Ranking ranking(contacts);
    context_.world.for_each_near(path_of(hull_.shape).start, [&](const Collider<D>& collider) {
      if (!collider.def.light || !sees(context_.filter, collider)) return;
      if (const std::optional<CastHit<D>> found = overlap_with(collider, small_effort)) {
        const Surface<D>& surface = found->hit;
        ranking.offer({surface, found->hit.point, found->hit.normal, max(found->depth - hull_.margin, 0.f)});
      }
    });
    return ranking.finish();
  }

  bool includes(const Collider<D>& collider) const { return collider.def.light && overlap_with(collider, 0); }

  /// Deeper than that, a prop may be over the centre, and has no side that the character is on.
  bool is_shallow(const Contact<D>& overlap) const { return overlap.depth + hull_.margin < hull_.radius; }

 private:
  std::optional<CastHit<D>> overlap_with(const Collider<D>& prop, int effort) const {
    return first_hit(prop, hull_.shape,
                     {.simd = context_.world.simd, .tiles = tiles_of(context_.filter), .effort = effort});
  }

  const MoveContext<D>& context_;
  Hull<D> hull_;
};

template <int D>
class StepAmongProps {
 public:
  StepAmongProps(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                 const Input<D>& input, float dt, Step<D>& step)
      : context_(context),
        settings_(settings),
        before_(state),
        state_(state),
        input_(input),
        dt_(dt),
        step_(step),
        bends_(context.bends()),
        listed_(context.listed()) {}

  void take() {
    const PropOverlaps<D> at_start(context_, settings_.shape, before_);
    const bool overlaps = at_start.list({}) > 0;
    overlaps ? step_behind_fences(at_start) : step_among_solids(context_, settings_, state_, input_, dt_, step_);
    if (!step_.ok) return;
    const bool is_squeezed = step_.crushed;
    if (is_squeezed) step_through_props();
    if (!step_.ok) return;
    keep_pushing();
    if (overlaps || is_squeezed) list_overlaps();
  }

 private:
  using Overlaps = std::array<Contact<D>, Contacts<D>::capacity>;

  /// A fence names a character. Those of props name ones that no scene has.
  static CharacterId alias_of(std::size_t overlap) { return {no_index - static_cast<std::uint32_t>(overlap), 1}; }

  static const Contact<D>* overlap_named(CharacterId alias, const Overlaps& overlaps) {
    return alias && no_index - alias.index < overlaps.size() ? &overlaps[no_index - alias.index] : nullptr;
  }

  template <class Predicate>
  void step_without(const Predicate& is_hidden, std::span<const Fence<D>> fences) {
    const auto accepts = [&](ColliderId id, std::uint64_t /*tag*/) {
      const Collider<D>& collider = context_.world.colliders[id.index];
      return sees(context_.filter, collider) && !is_hidden(collider);
    };
    const Filter filter = {
        .mask = context_.filter.mask, .layer = context_.filter.layer, .predicate = std::cref(accepts)};
    step_among_solids<D>({context_.world, filter, fences, context_.trail, nullptr, context_.more_contacts}, settings_,
                         state_, input_, dt_, step_);
  }

  SIDLE_NOINLINE void step_behind_fences(const PropOverlaps<D>& at_start) {
    Overlaps overlaps;
    const std::size_t count = min(at_start.list(overlaps), overlaps.size());
    std::array<Fence<D>, max_fences> own;
    std::span<const Fence<D>> fences = context_.fences;
    if (fences.size() + count <= own.size()) {
      std::copy(fences.begin(), fences.end(), own.begin());
      std::size_t size = fences.size();
      for (std::size_t i = 0; i < count; ++i) {
        if (at_start.is_shallow(overlaps[i])) own[size++] = {.normal = overlaps[i].normal, .character = alias_of(i)};
      }
      fences = {own.data(), size};
    }
    step_without([&](const Collider<D>& collider) { return at_start.includes(collider); }, fences);
    if (step_.ok) name_props(overlaps);
  }

  void name_props(const Overlaps& overlaps) {
    for_each_contact(context_, listed_, step_.contacts, [&](Touch<D>& contact) {
      if (const Contact<D>* prop = overlap_named(contact.character, overlaps))
        static_cast<Surface<D>&>(contact) = static_cast<const Surface<D>&>(*prop);
    });
    if (const Contact<D>* prop = overlap_named(state_.ground_character, overlaps)) {
      state_.ground_collider = prop->collider;
      state_.ground_character = {};
    }
  }

  /// A prop may be what bars the way out of a solid, so the step is taken again without any.
  SIDLE_NOINLINE void step_through_props() {
    state_ = before_;
    if (context_.trail != nullptr) context_.trail->resize(bends_);
    if (context_.more_contacts != nullptr) context_.more_contacts->resize(listed_);
    step_without([](const Collider<D>& collider) { return collider.def.light; }, context_.fences);
  }

  bool is_prop(const Touch<D>& contact) const {
    return contact.collider && context_.world.colliders[contact.collider.index].def.light;
  }

  /// A prop takes no velocity from one that steers into it, or a motor would start anew in every tick.
  void keep_pushing() {
    const Contacts<D>& contacts = step_.contacts;
    const auto is_pushed = [&](const Touch<D>& contact) { return contact.side == Side::wall && is_prop(contact); };
    const bool steers = (input_.move || input_.fly) && !input_.launch;
    if (!steers || std::none_of(contacts.begin(), contacts.end(), is_pushed)) return;
    const bool slides = state_.ground == Ground::air ? state_.slide_normal != Vec<D>{} : state_.ground == Ground::steep;
    if (slides) return;
    const Vec<D> up = move_mode(settings_, input_) == MoveMode::slide ? Vec<D>{} : normalized(state_.up);
    const auto give_of = [&](const Touch<D>& contact) {
      const bool holds = contact.side != Side::floor && !is_pushed(contact) &&
                         length(horizontal_part(contact.normal, up)) > least_support;
      return holds ? std::optional(0.f) : std::nullopt;
    };
    const Vec<D> free = horizontal_part(free_velocity(settings_, before_, input_, dt_), up);
    const Vec<D> across = clip_velocity<D>(free, {contacts.begin(), contacts.end()}, up, give_of);
    state_.velocity = sane(horizontal_part(across, up) + up * dot(state_.velocity, up));
  }

  /// Each prop that it still overlaps is a contact, with its depth.
  SIDLE_NOINLINE void list_overlaps() {
    Overlaps overlaps;
    const std::size_t count = PropOverlaps<D>(context_, settings_.shape, state_).list(overlaps);
    for (const Contact<D>& overlap : std::span(overlaps.data(), min(count, overlaps.size()))) {
      const std::span<Touch<D>> known = Access::items(step_.contacts);
      const auto same = std::find_if(known.begin(), known.end(),
                                     [&](const Touch<D>& contact) { return contact.collider == overlap.collider; });
      if (same != known.end()) {
        same->point = overlap.point;
        same->depth = overlap.depth;
      } else if (Touch<D>* const place = append_contact(context_, step_.contacts)) {
        *place = {overlap, Side::wall, closing_speed_of(velocity_of_motion(step_.motion, dt_), overlap.normal)};
      }
    }
    if (count > overlaps.size()) Access::set_more(step_.contacts, true);
  }

  const MoveContext<D>& context_;
  const CharacterSettings<D>& settings_;
  CharacterState<D> before_;
  CharacterState<D>& state_;
  const Input<D>& input_;
  float dt_;
  Step<D>& step_;
  std::size_t bends_;  // this and the next are the context's before the step
  std::size_t listed_;
};

}  // namespace

template <int D>
void step_among_props(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                      const Input<D>& input, float dt, Step<D>& step) {
  StepAmongProps<D>(context, settings, state, input, dt, step).take();
}

template void step_among_props(const MoveContext<2>&, const CharacterSettings2&, CharacterState2&, const Input2&, float,
                               Step2&);
template void step_among_props(const MoveContext<3>&, const CharacterSettings3&, CharacterState3&, const Input3&, float,
                               Step3&);

}  // namespace sidle::detail
