#include "scene/crowd/crowd_contacts.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "geometry/inlining.hpp"
#include "movement/clip_velocity.hpp"
#include "movement/closing_speed.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/outer_limit.hpp"
#include "scene/crowd/members.hpp"
#include "scene/platforms/ground_velocity.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

// Two contacts whose normals have a larger dot product than this hold a character up alike.
constexpr float alike = 0.9f;

// In radii. One that has moved away by less has not given way.
constexpr float least_retreat = 1e-3f;

template <int D>
class ContactSettler {
 public:
  ContactSettler(const SceneData<D>& scene, Character<D>& character, std::vector<Touch<D>>* more_contacts)
      : scene_(scene),
        crowd_(scene.crowd),
        character_(character),
        state_(character.state),
        contacts_(character.step.contacts),
        self_(crowd_.members[character.id.index]),
        proxy_(self_.proxy_at(self_.end)),
        more_contacts_(more_contacts) {}

  void forget_misses() {
    const auto is_missed = [&](const Touch<D>& contact) {
      return contact.character && !touches(contact.character.index);
    };
    const Touch<D>* const first = std::find_if(contacts_.begin(), contacts_.end(), is_missed);
    if (first != contacts_.end()) {
      Contacts<D> missed;
      const Contacts<D> all = contacts_;
      contacts_.clear();
      for (const Touch<D>& contact : all) (is_missed(contact) ? missed : contacts_).push_back(contact);
      Access::set_more(contacts_, all.more());
      for (const Touch<D>& contact : missed) forget(contact);
    }
    if (state_.ground_character && !touches(state_.ground_character.index)) forget_ground();
  }

  void note_closing_speeds(float dt) {
    for (Touch<D>& contact : Access::items(contacts_)) {
      if (contact.character) contact.closing_speed = closing_speed_on(contact, dt);
    }
  }

  /// Links are in no set order, so these are sorted.
  void add_the_untold(float dt) {
    const std::size_t told = contacts_.size();
    for (const Link link : crowd_.links_of(self_.id.index)) {
      const Member<D>& other = crowd_.members[link.other];
      const auto is_other = [&](const Touch<D>& contact) { return contact.character == other.id; };
      if (!link.is_tight || std::any_of(contacts_.begin(), contacts_.end(), is_other)) continue;
      const SeparatingPlane<D> plane = widest_plane(proxy_, other.proxy_at(other.end), precise(self_.up));
      const float tilt = dot(rounded(plane.normal), self_.vertical());
      if (!is_touch(plane.gap, proxy_, other.proxy) || tilt >= on_top) continue;
      Touch<D> contact;
      contact.side = tilt <= -on_top ? Side::ceiling : Side::wall;
      contact.character = other.id;
      contact.tag = other.tag;
      contact.normal = rounded(plane.normal);
      contact.point = rounded(proxy_.centre - plane.normal * support_of(proxy_, plane.normal));
      contact.closing_speed = closing_speed_on(contact, dt);
      insert(contact, told);
    }
  }

  /// Another character takes from the velocity only what is faster than its own. From one that steers and has made it
  /// give way, it takes nothing, or a motor would start anew in every tick.
  void restore_velocity_across(float dt) {
    const auto gives_way = [&](const Touch<D>& contact) {
      return contact.character && (self_.push != Vec<D>{} || give_of(contact, dt) != 0.f);
    };
    if (!has_missed_a_wall_ && std::none_of(contacts_.begin(), contacts_.end(), gives_way)) return;
    if (state_.ground != Ground::ground && state_.slide_normal != Vec<D>{}) return;
    const Vec<D> up = self_.vertical();
    const Vec<D> across =
        clip_velocity<D>(horizontal_part(character_.free_velocity, up), {contacts_.begin(), contacts_.end()}, up,
                         [&](const Touch<D>& contact) { return give_of(contact, dt); });
    state_.velocity = sane(horizontal_part(across, up) + up * dot(state_.velocity, up));
  }

  /// The same for the velocity that it has kept from its ground.
  void clip_kept_velocity_by_others(float dt) {
    if (state_.ground == Ground::ground || state_.ground_velocity == Vec<D>{} || dt == 0) return;
    clip_kept_velocity(character_, self_.up, [&](const Touch<D>& contact) -> std::optional<float> {
      if (!contact.character || contact.side != Side::wall) return std::nullopt;
      const Member<D>& other = crowd_.members[contact.character.index];
      const float retreat = -dot(other.end - other.start, horizontal_part(contact.normal, self_.up));
      return clamp(retreat / dt, 0.f, max_magnitude);
    });
  }

 private:
  bool touches(std::uint32_t index) const {
    const Member<D>& other = crowd_.members[index];
    return is_touch(widest_plane(proxy_, other.proxy_at(other.end), precise(self_.up)).gap, proxy_, other.proxy);
  }

  float closing_speed_on(const Touch<D>& contact, float dt) const {
    const Member<D>& other = crowd_.members[contact.character.index];
    const Vec<D> motion = self_.shift() + self_.intent - other.shift() - other.intent;
    return closing_speed_of(velocity_of_motion(motion, dt), contact.normal);
  }

  /// Among those from `first` on. If there is no place for all, the last in order is left out.
  void insert(Touch<D> contact, std::size_t first) {
    const auto key = [](const Touch<D>& t) {
      return std::tuple(t.normal.x, t.normal.y, t.normal[D - 1], t.character.index);
    };
    for (Touch<D>& other : Access::items(contacts_).subspan(first)) {
      if (key(contact) < key(other)) std::swap(contact, other);
    }
    if (contacts_.size() == Contacts<D>::capacity && more_contacts_ != nullptr) more_contacts_->push_back(contact);
    contacts_.push_back(contact);
  }

  /// The speed at which it may follow what it touches, or nothing if that is no wall to it.
  std::optional<float> give_of(const Touch<D>& contact, float dt) const {
    const Vec<D> across = horizontal_part(contact.normal, self_.vertical());
    if (contact.side == Side::floor || dot(across, across) <= square(least_support)) return std::nullopt;
    const bool is_steered = character_.input.move || character_.input.fly;
    if (!contact.character) {
      const bool is_pushed = is_steered && contact.collider && is_light(scene_, contact.collider);
      return !is_pushed && is_wall_of(character_, self_, contact) ? std::optional(0.f) : std::nullopt;
    }
    const Member<D>& other = crowd_.members[contact.character.index];
    const float retreat = -dot(other.end - other.position(), across);
    const bool has_retreated = retreat > least_retreat * self_.radius && dt > 0;
    if (is_steered && (has_retreated || (self_.mass > 0 && other.mass > 0))) return std::nullopt;
    return has_retreated ? min(retreat / dt, max_magnitude) : 0;
  }

  void restore_velocity_upwards() {
    state_.velocity += self_.up * dot(character_.free_velocity - state_.velocity, self_.up);
  }

  void forget(const Touch<D>& missed) {
    const auto holds_too = [&](const Touch<D>& other) { return dot(other.normal, missed.normal) > alike; };
    has_missed_a_wall_ = true;
    if (std::any_of(contacts_.begin(), contacts_.end(), holds_too)) return;
    if (state_.ground != Ground::ground && dot(state_.slide_normal, missed.normal) > alike) {
      state_.slide_normal = {};
      restore_velocity_upwards();
    }
    if (missed.side == Side::ceiling && character_.step.hit_ceiling) {
      character_.step.hit_ceiling = false;
      restore_velocity_upwards();
    }
  }

  void forget_ground() {
    state_.ground = Ground::air;
    state_.ground_character = {};
    state_.ground_normal = {};
    state_.slide_normal = {};
    character_.step.landed = false;
    restore_velocity_upwards();
  }

  const SceneData<D>& scene_;
  const Crowd<D>& crowd_;
  Character<D>& character_;
  CharacterState<D>& state_;
  Contacts<D>& contacts_;
  const Member<D>& self_;
  CharacterProxy<D> proxy_;  // after its step
  std::vector<Touch<D>>* more_contacts_;
  bool has_missed_a_wall_ = false;
};

}  // namespace

template <int D>
SIDLE_FLATTEN void settle_contacts(const SceneData<D>& scene, Character<D>& character, float dt,
                                   std::vector<Touch<D>>* more_contacts) {
  ContactSettler<D> settler(scene, character, more_contacts);
  settler.forget_misses();
  settler.note_closing_speeds(dt);
  settler.add_the_untold(dt);
  if (character.step.ok) settler.restore_velocity_across(dt);
  settler.clip_kept_velocity_by_others(dt);
}

template void settle_contacts(const SceneData<2>&, Character<2>&, float, std::vector<Touch2>*);
template void settle_contacts(const SceneData<3>&, Character<3>&, float, std::vector<Touch3>*);

}  // namespace sidle::detail
