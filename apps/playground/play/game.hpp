// A sample in play, with what the playground adds to it: the hero's path and a crowd.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "play/crowd.hpp"
#include "sample.hpp"

namespace sidle::playground {

/// Where the hero was after a tick.
template <int D>
struct Footprint {
  Vec<D> position = {};
  std::optional<Ground> ground = {};
};

/// The values behind a sample's dials.
template <int D>
struct Tuning {
  CharacterSettings<D> character = {};
  MotorSettings motor = {};
};

/// All there is to draw.
template <int D>
struct Stage {
  samples::View<D> view = {};
  std::deque<Footprint<D>> path = {};
  std::optional<Crowd<D>> crowd = {};
};

class Game {
 public:
  Game(std::string name, std::string hint, std::vector<samples::Key> keys, std::unique_ptr<samples::Sample> sample);

  void tick(const samples::Hands& hands);
  /// Back to the start, at once. The settings and the crowd stay.
  void restart();
  /// Shows what was done to the sample between two ticks.
  void refresh();
  /// Undoes what the sliders have changed.
  void restore_settings();
  /// For a level that was loaded again: keeps the crowd, and the settings to restore.
  void take_over(const Game& earlier);
  void set_crowd(bool is_on);
  bool has_crowd() const;

  const std::string& name() const { return name_; }
  const std::string& hint() const { return hint_; }
  const std::vector<samples::Key>& keys() const { return keys_; }
  samples::Sample& sample() { return *sample_; }
  const std::variant<Stage<2>, Stage<3>>& stage() const { return stage_; }
  bool is_3d() const { return std::holds_alternative<Stage<3>>(stage_); }
  bool has_ground() const;
  int ticks() const { return ticks_; }

  /// The sample's lines, and then the crowd's.
  std::vector<samples::HudLine> hud() const;
  /// One line with the ticks played, the hero's position and the HUD.
  std::string summary() const;

 private:
  template <int D>
  void follow(Stage<D>& stage);
  template <int D>
  void gather_crowd(Stage<D>& stage);

  std::string name_;
  std::string hint_;
  std::vector<samples::Key> keys_;
  std::unique_ptr<samples::Sample> sample_;
  std::variant<Stage<2>, Stage<3>> stage_;
  std::variant<Tuning<2>, Tuning<3>> first_tuning_;
  int ticks_ = 0;
};

}  // namespace sidle::playground
