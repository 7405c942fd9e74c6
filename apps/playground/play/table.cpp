#include "play/table.hpp"

#include <utility>

namespace sidle::playground {

void Table::open_sample(std::size_t place) {
  if (place >= samples::catalogue().size()) return;
  const samples::Entry& entry = samples::catalogue()[place];
  begin(Game(std::string(entry.name), std::string(entry.hint), entry.keys, entry.create()));
  sample_place_ = place;
  level_.reset();
  candidate_.reset();
}

void Table::turn_catalogue(int places) {
  const auto count = static_cast<int>(samples::catalogue().size());
  const int place = sample_place_ ? static_cast<int>(*sample_place_) + places : 0;
  open_sample(static_cast<std::size_t>((place % count + count) % count));
}

void Table::open_level(const std::filesystem::path& path, const LevelOptions& options) {
  candidate_.emplace(path, options);
  try_candidate();
}

bool Table::reload_if_saved() {
  if (level_ && level_->was_saved()) {
    load(*level_, &game_->sample());
    return true;
  }
  if (!candidate_ || !candidate_->was_saved()) return false;
  try_candidate();
  return true;
}

void Table::go_to(std::size_t level) {
  if (!own_map_walk()) return;
  own_map_walk()->go_to(level);
  game_->refresh();
}

void Table::change_depth(int direction) {
  if (!own_map_walk()) return;
  own_map_walk()->change_depth(direction);
  game_->refresh();
}

void Table::try_candidate() {
  if (load(*candidate_, nullptr)) {
    level_ = std::exchange(candidate_, std::nullopt);
  } else if (level_ && level_->path() == candidate_->path()) {
    candidate_.reset();
  }
}

bool Table::load(LevelFile& file, const samples::Sample* earlier) {
  Result<Game> game = file.open(earlier);
  error_ = game.error().message;
  if (!game) return false;
  if (earlier) game->take_over(*game_);
  begin(*std::move(game));
  sample_place_.reset();
  return true;
}

void Table::begin(Game game) {
  game_ = std::move(game);
  error_.clear();
  ++game_count_;
}

}  // namespace sidle::playground
