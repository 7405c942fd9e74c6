// The soak: builds random scenes from a seed, and holds the laws of movement against every move in them.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "soak/laws/laws.hpp"
#include "soak/scenes/modes.hpp"
#include "soak/scenes/scenes.hpp"
#include "soak/shrink.hpp"
#include "soak/tally.hpp"
#include "soak/trial.hpp"

namespace sidle::soak {
namespace {

constexpr std::string_view usage = R"(usage: ./dev soak [OPTION...]

  --seed N       the seed of all scenes; by default 1
  --minutes M    stop after that time; by default 1, unless --scenes is given
  --scenes K     stop after that many scenes
  --first I      begin at the seed's scene of that number, so `--first I --scenes 1` replays one
  --law NAME     check this law alone
  --keep-going   go on after a breach
)";

/// The rarest pair of features meets in about one scene of 100, so in this many each must have.
constexpr std::uint64_t scenes_that_cover_all = 1000;

struct Options {
  std::uint64_t seed = 1;
  double minutes = 0;
  std::uint64_t scenes = 0;
  std::uint64_t first = 0;
  std::string law;
  bool keeps_going = false;
};

template <class T>
bool read(const std::string& word, T& value) {
  std::istringstream stream(word);
  return !word.starts_with('-') && stream >> value && stream.eof();
}

/// Null if there is none.
const Law<2>* law_named(std::string_view name) {
  const auto* const found = std::find_if(laws<2>.data(), laws<2>.data() + laws<2>.size(),
                                         [&](const Law<2>& law) { return law.name == name; });
  return found != laws<2>.data() + laws<2>.size() ? found : nullptr;
}

Result<Options> parse(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& name = words[i];
    if (name == "--keep-going") {
      options.keeps_going = true;
      continue;
    }
    const std::string value = ++i < words.size() ? words[i] : "";
    const bool is_read = (name == "--seed" && read(value, options.seed)) ||
                         (name == "--minutes" && read(value, options.minutes) && options.minutes > 0) ||
                         (name == "--scenes" && read(value, options.scenes) && options.scenes > 0) ||
                         (name == "--first" && read(value, options.first)) ||
                         (name == "--law" && read(value, options.law) && law_named(options.law) != nullptr);
    if (!is_read) return Error{text("'", name, value.empty() ? "" : " ", value, "' is no option with a valid value")};
  }
  if (options.minutes == 0 && options.scenes == 0) options.minutes = 1;
  return options;
}

void print_usage(std::ostream& out) {
  out << usage << "\nThe laws:\n";
  for (const Law<2>& law : laws<2>) out << "  " << law.name << '\n';
}

template <int D>
void soak_one(std::uint64_t number, Dice& dice, const Options& options, Tally& tally) {
  const bool is_a_course = dice.one_in(5);
  const std::uint64_t seed = dice.bits();
  const Law<2>* const only = law_named(options.law);
  const bool takes_both = only == nullptr || (only->check != nullptr && only->check_crowd != nullptr);
  const bool is_a_crowd = takes_both ? dice.one_in(4) : only->check_crowd != nullptr;
  const auto course = dice.one_in(8) ? random_ascent<D> : random_course<D>;
  const Script<D> script = is_a_crowd ? random_crowd<D>(seed) : (is_a_course ? course(seed) : random_scene<D>(seed));
  const Judge judge = try_script(script, options.law);
  for (const Breach& breach : judge.breaches) {
    std::cout << "BREACH of " << breach.clause.first << ": " << breach.clause.second << " (" << D << "D, tick "
              << breach.tick << "; replay with --seed " << options.seed << " --first " << number << " --scenes 1)\n";
    std::cout << '\n' << test_file(shrunk(script, breach).statements) << '\n';
    std::cout.flush();
  }
  tally.add(script.features, judge);
}

int soak(const Options& options) {
  const auto start = std::chrono::steady_clock::now();
  Tally tally;
  const auto is_done = [&] {
    const std::chrono::duration<double, std::ratio<60>> time = std::chrono::steady_clock::now() - start;
    return (options.scenes > 0 && tally.scenes() >= options.scenes) ||
           (options.minutes > 0 && time.count() >= options.minutes) || (tally.breaches() > 0 && !options.keeps_going);
  };
  for (std::uint64_t number = options.first; !is_done(); ++number) {
    Dice dice(Dice(options.seed).bits() ^ number);
    dice.one_in(2) ? soak_one<2>(number, dice, options, tally) : soak_one<3>(number, dice, options, tally);
  }
  const bool must_cover_all = tally.scenes() >= scenes_that_cover_all && options.law.empty();
  const bool all_applied = tally.print_laws(options.law);
  const bool has_gap = must_cover_all && (!tally.print_pairs() || !all_applied);
  if (has_gap) std::cout << "\nA law never applied, or a pair of features never met.\n";
  std::cout << '\n';
  tally.print_totals();
  return tally.breaches() > 0 || has_gap ? 1 : 0;
}

}  // namespace
}  // namespace sidle::soak

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words == std::vector<std::string>{"--help"}) {
    sidle::soak::print_usage(std::cout);
    return 0;
  }
  const auto options = sidle::soak::parse(words);
  if (options) return sidle::soak::soak(*options);
  std::cerr << "soak: " << options.error().message << "\n\n";
  sidle::soak::print_usage(std::cerr);
  return 2;
}
