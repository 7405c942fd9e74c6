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
  Ground ground = Ground::air;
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
  Game(std::string name, std::string controls, std::unique_ptr<samples::Sample> sample);

  void tick(const samples::Hands& hands);
  void set_crowd(bool is_on);
  bool has_crowd() const;

  const std::string& name() const { return name_; }
  const std::string& controls() const { return controls_; }
  samples::Sample& sample() { return *sample_; }
  const std::variant<Stage<2>, Stage<3>>& stage() const { return stage_; }
  bool is_3d() const { return std::holds_alternative<Stage<3>>(stage_); }
  int ticks() const { return ticks_; }

  /// The sample's lines, and then the crowd's.
  std::vector<samples::HudLine> hud() const;
  /// One line with the ticks played, the hero's position and the HUD.
  std::string summary() const;

 private:
  template <int D>
  void follow(Stage<D>& stage, const samples::Hands& hands);
  template <int D>
  void gather_crowd(Stage<D>& stage);

  std::string name_;
  std::string controls_;
  std::unique_ptr<samples::Sample> sample_;
  std::variant<Stage<2>, Stage<3>> stage_;
  int ticks_ = 0;
};

}  // namespace sidle::playground
