#include "play/game.hpp"

#include <utility>

#include "play/number_text.hpp"

namespace sidle::playground {
namespace {

constexpr std::size_t longest_path = 3600;  // In ticks of motion.

template <int D>
void add_cost(std::vector<samples::HudLine>& lines, const std::optional<Crowd<D>>& crowd) {
  if (!crowd) return;
  lines.push_back({"wanderers", std::to_string(crowd->size())});
  if (crowd->size() == 0) return;
  const float seconds = crowd->seconds_per_tick();
  lines.push_back({"their tick", fixed(seconds * 1e3f, 2) + " ms"});
  lines.push_back({"each", fixed(seconds * 1e6f / static_cast<float>(crowd->size()), 2) + " µs"});
}

using AnyTuning = std::variant<Tuning<2>, Tuning<3>>;

AnyTuning tuning_of(samples::Sample& sample) {
  const auto read = []<int D>(const samples::Dials<D>& dials) -> AnyTuning {
    Tuning<D> tuning;
    if (dials.character) tuning.character = *dials.character;
    if (dials.motor) tuning.motor = *dials.motor;
    return tuning;
  };
  return std::visit(read, sample.dials());
}

void tune(samples::Sample& sample, const AnyTuning& tuning) {
  const auto write = [&]<int D>(const samples::Dials<D>& dials) {
    if (dials.character) *dials.character = std::get<Tuning<D>>(tuning).character;
    if (dials.motor) *dials.motor = std::get<Tuning<D>>(tuning).motor;
  };
  std::visit(write, sample.dials());
}

}  // namespace

Game::Game(std::string name, std::string hint, std::vector<samples::Key> keys, std::unique_ptr<samples::Sample> sample)
    : name_(std::move(name)),
      hint_(std::move(hint)),
      keys_(std::move(keys)),
      sample_(std::move(sample)),
      first_tuning_(tuning_of(*sample_)) {
  std::visit([&]<int D>(const samples::View<D>& view) { stage_ = Stage<D>{view}; }, sample_->view());
}

void Game::tick(const samples::Hands& hands) {
  sample_->tick(hands, samples::tick_seconds);
  ++ticks_;
  refresh();
  const auto tick_crowd = [](auto& stage) {
    if (stage.crowd) stage.crowd->tick(samples::tick_seconds);
  };
  std::visit(tick_crowd, stage_);
}

void Game::refresh() {
  std::visit([&](auto& stage) { follow(stage); }, stage_);
}

void Game::restart() {
  const AnyTuning tuning = tuning_of(*sample_);
  sample_->restart();
  tune(*sample_, tuning);
  const auto begin = [&]<int D>(Stage<D>& stage) {
    stage.view = std::get<samples::View<D>>(sample_->view());
    stage.path.clear();
  };
  std::visit(begin, stage_);
}

void Game::restore_settings() { tune(*sample_, first_tuning_); }

void Game::take_over(const Game& earlier) {
  set_crowd(earlier.has_crowd());
  first_tuning_ = earlier.first_tuning_;
}

template <int D>
void Game::follow(Stage<D>& stage) {
  const int revision = stage.view.scenery_revision;
  stage.view = std::get<samples::View<D>>(sample_->view());
  const bool is_new_scenery = stage.view.scenery_revision != revision;
  if (is_new_scenery && stage.crowd) gather_crowd(stage);
  if (is_new_scenery) stage.path.clear();
  const Vec<D> position = stage.view.hero.prop.body.position;
  if (!stage.path.empty() && stage.path.back().position == position) return;
  stage.path.push_back({position, stage.view.hero.ground});
  if (stage.path.size() > longest_path) stage.path.pop_front();
}

template <int D>
void Game::gather_crowd(Stage<D>& stage) {
  const auto dials = sample_->dials();
  const auto* own = std::get_if<samples::Dials<D>>(&dials);
  stage.crowd.emplace(stage.view, own ? own->character : nullptr);
}

void Game::set_crowd(bool is_on) {
  std::visit([&](auto& stage) { is_on ? gather_crowd(stage) : stage.crowd.reset(); }, stage_);
}

bool Game::has_crowd() const {
  return std::visit([](const auto& stage) { return stage.crowd.has_value(); }, stage_);
}

bool Game::has_ground() const {
  return std::visit([](const auto& stage) { return stage.view.hero.ground.has_value(); }, stage_);
}

std::vector<samples::HudLine> Game::hud() const {
  std::vector<samples::HudLine> lines = sample_->hud();
  std::visit([&](const auto& stage) { add_cost(lines, stage.crowd); }, stage_);
  return lines;
}

std::string Game::summary() const {
  std::string text = name_ + ": " + std::to_string(ticks_) + " ticks; at ";
  text += std::visit([](const auto& stage) { return fixed(stage.view.hero.prop.body.position, 2); }, stage_);
  for (const samples::HudLine& line : hud()) text += "; " + line.label + " " + line.value;
  return text;
}

}  // namespace sidle::playground
