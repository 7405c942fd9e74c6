#include "soak/scenes/play.hpp"

namespace sidle::soak {

template <int D>
Play<D>::Play(const Script<D>& script, const WorldOptions& options)
    : scene(options),
      targets(script.colliders.size()),
      inputs(script.characters.size()),
      script_(&script),
      motors_(script.characters.size()) {
  for (const ColliderDef<D>& def : script.colliders) colliders.push_back(scene.add(def));
  for (const Actor<D>& actor : script.characters) {
    characters.push_back(scene.add_character(actor.settings, actor.state.position));
    scene.set_state(characters.back(), actor.state);
  }
}

template <int D>
void Play<D>::prepare() {
  const Actions<D>& actions = script_->ticks[next_tick_++ % script_->ticks.size()];
  for (std::optional<Pose<D>>& target : targets) target.reset();
  for (Input<D>& input : inputs) input = {.move = input.move, .gravity_scale = input.gravity_scale, .fly = input.fly};
  if (actions.shift) scene.shift_origin(*actions.shift);
  for (const ColliderAction<D>& action : actions.on_colliders) act(action);
  for (const CharacterAction<D>& action : actions.on_characters) act(action);
  if (actions.rolls_back) roll_back();
}

template <int D>
void Play<D>::act(const ColliderAction<D>& action) {
  using Kind = typename ColliderAction<D>::Kind;
  ColliderId& id = colliders[action.collider];
  std::optional<Pose<D>>& target = targets[action.collider];
  switch (action.kind) {
    case Kind::move_by: {
      const ColliderDef<D> now = *scene.world().get(id);
      target = Pose<D>{now.position + action.pose.position, action.pose.rotation * now.rotation};
      scene.move_to(id, *target);
      break;
    }
    case Kind::move_to:
      target = action.pose;
      scene.move_to(id, *target);
      break;
    case Kind::teleport: scene.teleport(id, action.pose); break;
    case Kind::replace: scene.replace(id, action.def); break;
    case Kind::remove_and_add:
      scene.remove(id);
      id = scene.add(action.def);
      break;
    case Kind::set_tile:
      if constexpr (D == 2) scene.set_tile(id, action.cell, action.tile);
      break;
  }
}

template <int D>
void Play<D>::act(const CharacterAction<D>& action) {
  using Kind = typename CharacterAction<D>::Kind;
  CharacterId& id = characters[action.character];
  Input<D>& input = inputs[action.character];
  CharacterSettings<D> settings = scene.settings(id);
  CharacterState<D> state = scene.state(id);
  switch (action.kind) {
    case Kind::set_input:
      input = action.input;
      scene.set_input(id, input);
      break;
    case Kind::drive:
      input = drive(scene.world(), script_->characters[action.character].handling, motors_[action.character], settings,
                    state, action.controls, script_->dt);
      input.displacement += action.input.displacement;
      scene.set_input(id, input);
      break;
    case Kind::set_controls:
      if (!scene.motor(id)) scene.set_motor(id, script_->characters[action.character].handling);
      scene.set_controls(id, action.controls);
      if (action.input.displacement != Vec<D>{}) scene.set_input(id, {.displacement = action.input.displacement});
      break;
    case Kind::turn_up:
      state.up = action.vector;
      scene.set_state(id, state);
      break;
    case Kind::teleport: scene.teleport(id, action.vector, action.velocity); break;
    case Kind::try_resize: scene.try_resize(id, action.shape); break;
    case Kind::force_resize:
      settings.shape = action.shape;
      scene.set_settings(id, settings);
      break;
    case Kind::set_enabled: scene.set_enabled(id, action.enabled); break;
    case Kind::remove_and_add:
      scene.remove(id);
      id = scene.add_character(settings, action.vector);
      scene.set_state(id, {.position = action.vector, .up = state.up});
      input = {};
      break;
  }
}

template <int D>
void Play<D>::roll_back() {
  Snapshot<D> saved;
  scene.save(saved);
  scene.tick(script_->dt);
  scene.tick(script_->dt);
  scene.restore(saved);
}

template class Play<2>;
template class Play<3>;

}  // namespace sidle::soak
