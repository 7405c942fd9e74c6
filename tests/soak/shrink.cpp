#include "soak/shrink.hpp"

#include <array>
#include <utility>

#include "soak/moment.hpp"
#include "soak/trial.hpp"

namespace sidle::soak {
namespace {

/// Removes the actions on one collider or character, and counts the later ones down.
template <class Action>
void forget(std::vector<Action>& actions, std::size_t Action::*subject, std::size_t index) {
  std::erase_if(actions, [&](const Action& action) { return action.*subject == index; });
  for (Action& action : actions) action.*subject -= action.*subject > index ? 1 : 0;
}

template <int D>
void remove_collider(Script<D>& script, std::size_t index) {
  script.colliders.erase(script.colliders.begin() + static_cast<std::ptrdiff_t>(index));
  for (Actions<D>& actions : script.ticks) forget(actions.on_colliders, &ColliderAction<D>::collider, index);
  for (Actor<D>& actor : script.characters) {
    renumber(actor.state, [&](ColliderId id) {
      return id.index == index ? ColliderId{} : collider_at(id.index - (id.index > index ? 1 : 0));
    });
  }
}

template <int D>
void remove_character(Script<D>& script, std::size_t index) {
  script.characters.erase(script.characters.begin() + static_cast<std::ptrdiff_t>(index));
  for (Actions<D>& actions : script.ticks) forget(actions.on_characters, &CharacterAction<D>::character, index);
}

template <int D>
class Shrinker {
 public:
  Shrinker(Script<D> script, Breach breach) : script_(std::move(script)), breach_(std::move(breach)) {}

  Breach shrink() {
    script_.ticks.resize(breach_.tick + 1);
    if (!script_.is_a_crowd()) start_at_the_breach();
    for (std::size_t i = script_.characters.size(); i-- > 0 && script_.characters.size() > 1;) {
      attempt([&](Script<D>& script) { remove_character(script, i); });
    }
    for (std::size_t i = script_.colliders.size(); i-- > 0;)
      attempt([&](Script<D>& script) { remove_collider(script, i); });
    drop_ticks();
    for (std::size_t i = 0; i < script_.colliders.size(); ++i) simplify_collider(i);
    simplify_characters();
    return breach_;
  }

 private:
  /// Keeps the change if the clause is still broken.
  void attempt(const std::function<void(Script<D>&)>& change) {
    Script<D> smaller = script_;
    change(smaller);
    const Judge judge = try_script(smaller, breach_.clause.first);
    if (const Breach* breach = judge.find(breach_.clause)) {
      breach_ = *breach;
      script_ = std::move(smaller);
      script_.ticks.resize(breach_.tick + 1);
    }
  }

  void start_at_the_breach() {
    Play<D> play(script_);
    for (std::size_t tick = 0; tick < breach_.tick; ++tick) {
      play.prepare();
      play.scene.tick(script_.dt);
    }
    play.prepare();
    const Moment<D> moment =
        moment_of(play, breach_.character, script_.dt, salt_of(script_, breach_.tick, breach_.character));
    attempt([&](Script<D>& script) { script = moment.script(); });
  }

  void drop_ticks() {
    for (std::size_t count = script_.ticks.size() / 2; count > 0; count /= 2) {
      for (std::size_t first = 0; first + count < script_.ticks.size(); first += count) {
        attempt([&](Script<D>& script) {
          const auto begin = script.ticks.begin() + static_cast<std::ptrdiff_t>(first);
          script.ticks.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
        });
      }
    }
  }

  void simplify_collider(std::size_t i) {
    attempt([&](Script<D>& script) {
      for (Actions<D>& actions : script.ticks) {
        std::erase_if(actions.on_colliders, [&](const ColliderAction<D>& action) { return action.collider == i; });
      }
    });
    attempt([&](Script<D>& script) { script.colliders[i].one_way.reset(); });
    attempt([&](Script<D>& script) { script.colliders[i].surface_velocity = {}; });
    if constexpr (D == 2) {
      if (const TileGrid* grid = grid_of(script_.colliders[i])) empty_tiles(i, *grid);
    }
  }

  void empty_tiles(std::size_t i, TileGrid grid) requires(D == 2) {
    for (int cell = 0; cell < grid.width() * grid.height(); ++cell) {
      const Cell at = {cell % grid.width(), cell / grid.width()};
      if (grid.tile(at).id == no_tile) continue;
      grid.set_tile(at, {});
      attempt([&](Script<D>& script) { script.colliders[i].shape = grid; });
      grid = *grid_of(script_.colliders[i]);
    }
  }

  void simplify_characters() {
    using Settings = CharacterSettings<D>;
    const std::array<void (*)(Settings&), 4> to_defaults = {
        [](Settings& settings) { settings.max_slope_degrees = Settings{}.max_slope_degrees; },
        [](Settings& settings) { settings.step_height.reset(); },
        [](Settings& settings) { settings.snap_distance.reset(); },
        [](Settings& settings) { settings.corner_correction = 0; }};
    for (const auto to_default : to_defaults) {
      attempt([&](Script<D>& script) {
        for (Actor<D>& actor : script.characters) to_default(actor.settings);
      });
    }
  }

  Script<D> script_;
  Breach breach_;
};

}  // namespace

template <int D>
Breach shrunk(const Script<D>& script, const Breach& breach) {
  // A goal is true of its whole course alone, which is small already.
  if (script.goal && script.goal->words == breach.clause.second) return breach;
  return Shrinker<D>(script, breach).shrink();
}

template Breach shrunk(const Script<2>&, const Breach&);
template Breach shrunk(const Script<3>&, const Breach&);

}  // namespace sidle::soak
