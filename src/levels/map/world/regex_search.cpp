// Runs the program of a regular expression.
#include <algorithm>

#include "levels/map/world/regex.hpp"
#include "levels/text.hpp"

namespace sidle::levels {

// It backtracks, but never comes twice to one instruction at one place of the text: it would only fail again.
class Regex::Search {
 public:
  Search(const Regex& regex, std::u32string_view text, Budget& steps) : regex_(regex), text_(text), steps_(steps) {
    const std::uint64_t states = std::uint64_t{regex.program_.size()} * (text.size() + 1);
    steps.take(states / 64);
    seen_.resize(static_cast<std::size_t>(states));
  }

  // Where each group begins and ends.
  std::optional<std::vector<std::size_t>> first_match() {
    for (std::size_t start = 0; start <= text_.size(); ++start) {
      for (ways_.push_back({.at = start}); !ways_.empty();) {
        const Way way = ways_.back();
        ways_.pop_back();
        if (follow(way)) return saved_places();
      }
    }
    return std::nullopt;
  }

 private:
  using Kind = Instruction::Kind;

  struct Way {
    int instruction = 0;
    std::size_t at = 0;
    std::size_t saves = 0;  // how many were made before it
  };

  bool follow(Way way) {
    saves_.resize(way.saves);
    for (;;) {
      const auto index = static_cast<std::size_t>(way.instruction);
      if (index == regex_.program_.size()) return true;
      steps_.take(1);
      const std::size_t state = index * (text_.size() + 1) + way.at;
      const Instruction& now = regex_.program_[index];
      if (seen_[state] || !passes(now, way.at)) return false;
      seen_[state] = true;
      if (now.kind == Kind::letter) ++way.at;
      if (now.kind == Kind::save) saves_.emplace_back(static_cast<std::size_t>(now.first), way.at);
      if (now.kind == Kind::fork) ways_.push_back({way.instruction + now.second, way.at, saves_.size()});
      way.instruction += now.kind == Kind::jump || now.kind == Kind::fork ? now.first : 1;
    }
  }

  bool passes(const Instruction& now, std::size_t at) const {
    const auto is_word = [&](std::size_t place) { return place < text_.size() && is_in_words(text_[place]); };
    const auto holds = [&](const auto& range) { return range.first <= text_[at] && text_[at] <= range.second; };
    if (now.kind == Kind::start) return at == 0;
    if (now.kind == Kind::end) return at == text_.size();
    if (now.kind == Kind::word_edge) return is_word(at - 1) != is_word(at);
    if (now.kind == Kind::no_word_edge) return is_word(at - 1) == is_word(at);
    if (now.kind != Kind::letter) return true;
    const Ranges& ranges = regex_.sets_[static_cast<std::size_t>(now.first)];
    steps_.take(ranges.size() / 8);
    return at < text_.size() && std::any_of(ranges.begin(), ranges.end(), holds);
  }

  std::vector<std::size_t> saved_places() const {
    std::vector<std::size_t> places(2 * regex_.captures_);
    for (const auto& [index, at] : saves_) places[index] = at;
    return places;
  }

  const Regex& regex_;
  std::u32string_view text_;
  Budget& steps_;
  std::vector<bool> seen_;
  std::vector<Way> ways_;
  std::vector<std::pair<std::size_t, std::size_t>> saves_;
};

bool Regex::is_in_words(char32_t letter) {
  const auto is_within = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
  return is_within(U'0', U'9') || is_within(U'A', U'Z') || is_within(U'a', U'z') || letter == U'_';
}

std::optional<std::vector<std::u32string>> Regex::search(std::string_view text, Budget& steps) const {
  const std::u32string letters = code_points(text);
  const std::optional<std::vector<std::size_t>> places = Search(*this, letters, steps).first_match();
  if (!places) return std::nullopt;
  std::vector<std::u32string> captured;
  for (std::size_t i = 0; i < places->size(); i += 2) {
    captured.push_back(letters.substr((*places)[i], (*places)[i + 1] - (*places)[i]));
  }
  return captured;
}

}  // namespace sidle::levels
