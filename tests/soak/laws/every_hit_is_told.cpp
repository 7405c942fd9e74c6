// Every hit is told: whatever turns, stops, pushes or bears a character in a tick is reported in that tick, and so is
// every trigger that its real path meets. Enters and exits pair up, and tell who is inside.
//
// What it merely leaves, the ground below by which a step or a snap is measured, and what only denies it room for a
// step or a corner's correction, are not hit. A trigger must be met a tenth of the radius deep, since a path round a
// corner is followed in straight pieces.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
bool lists(const Step<D>& step, ColliderId id) {
  return std::any_of(step.contacts.begin(), step.contacts.end(),
                     [&](const Touch<D>& touch) { return touch.collider == id; });
}

/// So without all that is not told, the move is the same.
template <int D>
void check_the_untold(const Move<D>& move, Judge& judge) {
  if (!move.starts_free || move.step.contacts.more() || move.step.crushed || move.moment.settings.corner_correction > 0)
    return;
  const Shape<D> touching = grown(move.body.shape, move.body.skin + move.body.slack());
  Moment<D> twin = move.moment;
  twin.remove_props([&](std::size_t i) {
    const Prop<D>& prop = twin.props[i];
    if (prop.trigger || lists(move.step, collider_at(i)) || move.from.ground_collider == collider_at(i)) return false;
    Prop<D> solid = prop;
    solid.one_way.reset();
    if (prop.target) {
      solid.position = prop.target->position;
      solid.rotation = prop.target->rotation;
    }
    const World<D> alone = world_of(solid);
    const Vec<D> down = move.body.up * -(move.body.step_height + move.body.snap_distance + move.body.radius);
    const auto lies_under = [&](const Shape<D>& shape, Vec<D> position) {
      const std::optional<Hit<D>> hit = alone.sweep(shape, move.body.at(position), down);
      return hit && (!prop.target || dot(hit->normal, move.body.up) > 0.1f);  // or else it may have pushed
    };
    return (prop.target || alone.fits(touching, move.body.at(move.from.position))) &&
           !lies_under(touching, move.from.position) &&
           !lies_under(move.body.shape, move.to.position + move.body.up * move.body.slack());
  });
  if (twin.props.size() == move.moment.props.size() || outcome_of(twin).step.step_rise != move.step.step_rise) return;
  move.expect_same(judge, "whatever changes a move is among its contacts", twin);
}

/// Under gravity, rays down from the sole of a box find all that bears it.
void check_underfoot(const Move<2>& move, Judge& judge) {
  const Body<2>& body = move.body;
  const bool stands = move.moment.settings.gravity > 0 && move.to.is_on_ground();
  if (!body.is_box || !stands || !move.moment.settings.reports_contacts || move.step.crushed) return;
  const Vec2 along = Vec2{body.up.y, -body.up.x} * (move.dice().between(-0.9f, 0.9f) * body.radius);
  const std::optional<Hit2> hit =
      move.after.world().raycast(move.to.position + along, body.up * -(body.half_height + body.grain));
  if (!hit || hit->distance < body.half_height - body.grain || hit->normal != body.up) return;
  const std::span<const ContactPair2> pairs = move.after.contacts_of(hero);
  const bool is_paired = std::any_of(pairs.begin(), pairs.end(),
                                     [&](const ContactPair2& pair) { return pair.other.collider == hit->collider; });
  judge.expect("each collider underfoot is among the scene's contacts", is_paired, [&] {
    return move.test(
        text("int found = 0;\nfor (const auto& pair : scene.contacts_of(hero)) found += pair.other.collider == ",
             hit->collider, ";\nEXPECT_EQ(found, 1);\n"));
  });
  const Contacts2& contacts = move.step.contacts;
  if (hit->tile == no_tile || contacts.more()) return;
  const bool is_listed =
      std::any_of(contacts.begin(), contacts.end(), [&](const Touch2& touch) { return touch.tile == hit->tile; });
  judge.expect("each kind of tile underfoot is among the step's contacts", is_listed, [&] {
    return move.test(text("int found = 0;\nfor (const auto& touch : step.contacts) found += touch.tile == ",
                          static_cast<int>(hit->tile), ";\nEXPECT_GT(found, 0);\n"));
  });
}

/// That share of a rotation of less than half a turn.
Rotation2 share_of(Rotation2 turn, float share) { return Rotation2::by(std::atan2(turn.sin, turn.cos) * share); }

Rotation3 share_of(Rotation3 turn, float share) {
  const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.f : 1.f);
  return length(axis) > 0 ? Rotation3::about(axis, 2 * std::atan2(length(axis), std::abs(turn.w)) * share)
                          : Rotation3{};
}

/// Where the character is after a share of the tick, if that is known: on a line if it stays or is in the clear, and
/// without gravity at the end of a shorter move.
template <int D>
std::optional<Vec<D>> position_after(const Move<D>& move, float share) {
  const Moment<D>& moment = move.moment;
  if (!move.is_still || !move.starts_free || moment.settings.corner_correction > 0) return {};
  const bool stays = move.wish() < move.body.radius && length(move.step.motion) < move.body.slack();
  // Under gravity, a flight that grazes something goes across before it goes up or down.
  const Shape<D> wider = grown(move.body.shape, D == 3 && moment.settings.gravity != 0 ? move.body.radius / 4 : 0);
  const auto is_clear = [&] {
    const Scene<D> solid = moment.with_all_solid().scene();
    return solid.world().fits(wider, move.body.at(move.from.position)) &&
           !solid.world().sweep(wider, move.body.at(move.from.position), move.step.motion);
  };
  if (stays || (move.step.contacts.empty() && !move.from.is_on_ground() && is_clear()))
    return move.from.position + move.step.motion * share;
  if (moment.settings.gravity != 0) return {};
  CharacterState<D> state = move.from;
  Input<D> input = moment.input;
  input.displacement *= share;
  step(move.before.world(), moment.settings, state, input, moment.dt * share);
  return state.position;
}

/// At how many points of a tick a path is looked at.
constexpr int samples = 12;

template <int D>
void check_trigger_on_the_way(const Move<D>& move, std::size_t index, Judge& judge) {
  const Prop<D>& prop = move.moment.props[index];
  const Pose<D> target = prop.target.value_or(Pose<D>{prop.position, prop.rotation});
  const Shape<D> core = grown(move.body.shape, -move.body.radius / 10 - move.body.slack());
  // To a moving trigger, a character goes at an even pace along its path, which one that is held back does not.
  if (prop.target && !move.step.contacts.empty() && length(move.step.motion) >= move.body.slack()) return;
  World<D> alone = world_of(prop);
  for (int sample = 1; sample < samples; ++sample) {
    const float share = static_cast<float>(sample) / samples;
    const std::optional<Vec<D>> position = position_after(move, share);
    if (!position) return;
    alone.teleport(collider_at(0), {prop.position + (target.position - prop.position) * share,
                                    share_of(target.rotation * inverse(prop.rotation), share) * prop.rotation});
    if (alone.fits(core, move.body.at(*position), {.triggers = true})) continue;
    // A new scene takes no note of what a character leaves at once.
    if (!world_of(prop).fits(move.body.shape, move.body.at(move.from.position), {.triggers = true})) return;
    const std::span<const TriggerEvent> events = move.after.trigger_events();
    const auto is_its = [&](const TriggerEvent& event) { return event.trigger.collider == collider_at(index); };
    return judge.expect("a trigger on the way is entered", std::any_of(events.begin(), events.end(), is_its), [&] {
      return move.test(text("int found = 0;  // They overlap after ", share, " of the tick.\n",
                            "for (const auto& event : scene.trigger_events()) found += event.trigger.collider == ",
                            collider_at(index), ";\nEXPECT_GT(found, 0);\n"));
    });
  }
}

/// Few triggers of a scene lie just on a path. As they change none, a coin is put at its edge, or a bar swung through
/// it.
template <int D>
void check_a_planted_trigger(const Move<D>& move, Judge& judge) {
  const Body<D>& body = move.body;
  Dice dice = move.dice();
  const float share = static_cast<float>(1 + dice.below(samples - 1)) / samples;
  const std::optional<Vec<D>> position = position_after(move, share);
  if (!position) return;
  const Vec<D> foot = *position - body.up * (body.half_height - body.radius);
  Prop<D> trigger = {{.shape = Ball<D>{body.radius / 10},
                      .position = foot + dice.direction<D>() * (0.95f * body.radius),
                      .trigger = true}};
  if (length(move.step.motion) < body.radius / 4 || dice.one_in(4)) {
    const float arm = dice.between(4, 16) * body.radius;
    const float angle = dice.between(0.1f, 1);
    const Rotation<D> plane = dice.rotation<D>();
    trigger.shape = Box<D>{vec_of<D>(2.2f * arm, body.radius / 4, body.radius / 4)};
    trigger.position -= plane * Vec<D>{.x = arm};
    trigger.rotation = plane * tilt_of<D>(-angle * share);
    trigger.target = Pose<D>{trigger.position, plane * tilt_of<D>(angle * (1 - share))};
  }
  Moment<D> planted = move.moment;
  planted.props.push_back(trigger);
  check_trigger_on_the_way(Move<D>(planted, move.history), planted.props.size() - 1, judge);
}

/// In the whole scene, with all its past.
template <int D>
void check_events_pair_up(const Move<D>& move, std::size_t index, Judge& judge) {
  const History<D>& history = move.history;
  const ColliderId trigger = history.after.colliders[index];
  const World<D> alone = world_of(*history.after.scene.world().get(trigger));
  const bool is_inside =
      !alone.fits(grown(move.body.shape, -move.body.slack()), move.body.at(move.to.position), {.triggers = true});
  const bool is_outside =
      alone.fits(grown(move.body.shape, move.body.slack()), move.body.at(move.to.position), {.triggers = true});
  int stays = history.was_in(trigger) ? 1 : 0;
  bool alternate = true;
  for (const TriggerEvent& event : history.after.scene.trigger_events()) {
    if (event.trigger.collider != trigger || event.occupant.character != history.id()) continue;
    stays += event.entered ? 1 : -1;
    alternate = alternate && (stays == 0 || stays == 1);
  }
  const bool is_true = alternate && !(is_inside && stays == 0) && !(is_outside && stays == 1);
  judge.expect("enters and exits pair up, and tell who is inside", is_true, [&] {
    const int before = history.was_in(trigger) ? 1 : 0;
    return text(
        code_to_play(history.so_far(), "scene"), "int stays = ", before, ";  // by the events of earlier ticks\n",
        "for (const auto& event : scene.trigger_events()) {\n  if (event.trigger.collider.index != ",
        static_cast<int>(trigger.index), " || event.occupant.character.index != ", history.character, ") continue;\n",
        "  stays += event.entered ? 1 : -1;\n  EXPECT_TRUE(stays == 0 || stays == 1);\n}\nEXPECT_EQ(stays, ",
        is_inside ? 1 : 0, ");\n");
  });
}

}  // namespace

template <int D>
void check_every_hit_is_told(const Move<D>& move, Judge& judge) {
  check_the_untold(move, judge);
  check_a_planted_trigger(move, judge);
  if constexpr (D == 2) check_underfoot(move, judge);
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    if (!move.moment.props[i].trigger) continue;
    check_trigger_on_the_way(move, i, judge);
    check_events_pair_up(move, i, judge);
  }
}

template void check_every_hit_is_told(const Move<2>&, Judge&);
template void check_every_hit_is_told(const Move<3>&, Judge&);

}  // namespace sidle::soak
