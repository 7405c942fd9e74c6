// sidle_referee RUN.json TRACE.csv: judges a movement trace against its run file. README.md gives the rules.
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>

#include "arena.hpp"

namespace referee {
namespace {

using nlohmann::json;

// One character after a tick, with the input that it had during that tick.
struct Sample {
  Vec centre, wish;
  std::string ground;
};
using Track = std::vector<Sample>;

Vec to_vec(const json& v) { return {v.at(0), v.at(1), v.size() > 2 ? v.at(2).get<double>() : 0.0}; }

void add_row(std::string& line, size_t dimensions, std::vector<Track>& tracks) {
  char* at = line.data();
  const auto next = [&] {
    const double value = std::strtod(at, &at);
    if (*at++ != ',' || !std::isfinite(value)) throw std::runtime_error("bad row: " + line);
    return value;
  };
  const auto tick = static_cast<size_t>(next());
  Track& track = tracks.at(static_cast<size_t>(next()));
  const Vec centre{next(), next(), dimensions == 3 ? next() : 0.0};
  if (tick != track.size()) throw std::runtime_error("row out of order: " + line);
  track.push_back({centre, {}, std::string(at, std::strcspn(at, ",\r"))});
  const std::string& ground = track.back().ground;
  if (ground != "ground" && ground != "steep" && ground != "air") throw std::runtime_error("bad ground: " + line);
}

void add_wishes(const json& run, std::vector<Track>& tracks) {
  for (const json& input : run.at("inputs")) {
    Track& track = tracks.at(input.at("character"));
    const Vec wish = to_vec(input.at("move")) * (1 / run.at("tick_rate").get<double>());
    for (size_t t = input.at("tick").get<size_t>() + 1; t < track.size(); ++t) track[t].wish = wish;
  }
}

std::vector<Track> read_tracks(const json& run, const std::string& trace_path) {
  const size_t ticks = run.at("ticks");
  const size_t dimensions = run.at("spawns").at(0).size();
  std::vector<Track> tracks(run.at("spawns").size());
  std::ifstream in(trace_path);
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) add_row(line, dimensions, tracks);
  for (size_t i = 0; i < tracks.size(); ++i) {
    if (tracks[i].size() != ticks + 1)
      throw std::runtime_error("the trace lacks rows of character " + std::to_string(i));
    tracks[i][0].centre = to_vec(run["spawns"][i]);
  }
  add_wishes(run, tracks);
  return tracks;
}

// Which way is up, and the plane that characters steer in.
struct View {
  explicit View(const json& run) : in_3d(run.at("spawns").at(0).size() == 3), top_down(run.at("gravity") == 0) {}

  Vec up() const { return top_down ? Vec{} : Vec{0, in_3d ? 1.0 : -1.0, 0}; }
  Vec level_part(Vec v) const { return v - up() * dot(v, up()); }
  Vec turned(Vec v, double degrees) const {
    const double c = std::cos(degrees * std::numbers::pi / 180);
    const double s = std::sin(degrees * std::numbers::pi / 180);
    if (in_3d) return {v.x * c - v.z * s, v.y, v.x * s + v.z * c};
    return top_down ? Vec{v.x * c - v.y * s, v.x * s + v.y * c} : v;
  }

  bool in_3d, top_down;
};

class Referee {
 public:
  explicit Referee(const json& run) : run_(run), view_(run) {}

  void judge(const Arena& arena, const Track& track, size_t character) {
    character_ = character;
    streaks_.clear();
    const size_t grace = run_.value("/referee/grace_ticks"_json_pointer, size_t{0});
    size_t same_wish = 0;
    size_t grounded = 0;
    for (tick_ = 1; tick_ < track.size(); ++tick_) {
      const Sample& before = track[tick_ - 1];
      const Sample& now = track[tick_];
      same_wish = length(now.wish - before.wish) == 0 ? same_wish + 1 : 0;
      grounded = now.ground == "ground" ? grounded + 1 : 0;
      if (tick_ > grace) apply_rules(arena, track, same_wish, grounded);
    }
  }

  // Each entry bounds a quantity of one character over a span of ticks.
  void check(const json& expect, const std::vector<Track>& tracks) {
    character_ = expect.value("character", size_t{0});
    const Track& track = tracks.at(character_);
    const size_t first = expect.value("from", track.size() - 1);
    const size_t last = expect.value("to", track.size() - 1);
    const double yaw = run_.value("/referee/yaw_degrees"_json_pointer, 0.0);
    const auto outside = [&](const char* key, double value) {
      return expect.contains(key) && (value < expect[key][0] || value > expect[key][1]);
    };
    for (tick_ = std::max<size_t>(first, 1); tick_ <= last; ++tick_) {
      const Sample& now = track.at(tick_);
      const Vec velocity = (now.centre - track[tick_ - 1].centre) * run_.at("tick_rate").get<double>();
      const Vec at = view_.turned(now.centre, yaw);
      if (outside("x", at.x) || outside("y", at.y) || outside("z", at.z) || outside("speed", length(velocity)) ||
          outside("level_speed", length(view_.level_part(velocity))) ||
          expect.value("ground", now.ground) != now.ground)
        return fault("expect", expect.dump() + " but at " + json{at.x, at.y, at.z}.dump() + ", speed " +
                                   std::to_string(length(velocity)) + ", " + now.ground);
    }
  }

  json verdict(size_t moves) const {
    size_t total = 0;
    for (const auto& [name, count] : faults_) total += count;
    return {{"moves", moves},
            {"faults", total},
            {"by_rule", faults_},
            {"deepest", deepest_},
            {"progress", wished_ > 0 ? gained_ / wished_ : 1.0}};
  }

 private:
  // `same_wish` and `grounded` count the ticks for which the input has held, and the character has been on ground.
  void apply_rules(const Arena& arena, const Track& track, size_t same_wish, size_t grounded) {
    const double r = arena.radius;
    const Sample& before = track[tick_ - 1];
    const Sample& now = track[tick_];
    const Vec step = now.centre - before.centre;
    const double wished = length(now.wish);
    const double gap = arena.gap(now.centre);
    const double gained = wished > 0 ? dot(step, now.wish) / wished : 0;
    const bool top_down = view_.top_down;
    const bool walking = top_down || grounded >= 2;
    wished_ += wished;
    gained_ += gained;
    deepest_ = std::max(deepest_, -gap);

    rule("inside", gap < -0.01 * r, 1);
    rule("tunnel",
         !in_cage(now.centre) || changed_cell(before.centre, now.centre) ||
             arena.unreachable(before.centre, now.centre, wished + length(step)),
         1);
    // Gravity may carry a character down a steep face faster than its input carries it along; that is not being stuck.
    const bool sliding =
        now.ground == "steep" && dot(step, view_.up()) < 0 && length(view_.level_part(step)) > 0.5 * wished;
    rule("stuck", wished > 0 && gained < 0.1 * wished && !sliding && has_free_way(arena, before), 6);
    rule("astray",
         length(view_.level_part(step) - now.wish) > 0.05 * wished + 0.005 * r && in_the_open(arena, before, now), 1);
    rule("jitter", walking && same_wish >= 20 && shakes(track, r), 1);
    rule("drift", walking && wished == 0 && same_wish >= 15 && (top_down || grounded >= 15) && length(step) > 3e-4 * r,
         3);
    rule("lurch", walking && length(view_.level_part(step)) > 1.05 * wished + 0.1 * r, 1);
    rule("floating", grounded > 0 && gap > 0.3 * r, 2);
    rule("wedged", !top_down && grounded == 0 && length(step) < 0.003 * r, 30);
  }

  // One fault per episode: the condition held for `ticks` ticks in a row.
  void rule(const std::string& name, bool broken, size_t ticks) {
    size_t& streak = streaks_[name];
    streak = broken ? streak + 1 : 0;
    if (streak == ticks) fault(name, "");
  }

  void fault(const std::string& name, const std::string& detail) {
    if (++faults_[name] <= 3)
      std::printf("%s: character %zu, tick %zu %s\n", name.c_str(), character_, tick_, detail.c_str());
  }

  bool in_cage(Vec centre) const {
    if (!run_.contains("referee") || !run_["referee"].contains("cage")) return true;
    const json& cage = run_["referee"]["cage"];
    const Vec clamped = upper(to_vec(cage[0]), lower(to_vec(cage[1]), centre));
    return length(clamped - centre) == 0;
  }

  // Sheets at every multiple of `cell_size` along x and z seal the level into cells.
  bool changed_cell(Vec from, Vec to) const {
    const auto cell = [&](Vec p) { return std::array{std::floor(p.x / cell_size_), std::floor(p.z / cell_size_)}; };
    return cell_size_ > 0 && cell(from) != cell(to);
  }

  // Is there a direction within 45 degrees of the wish along which the shape gets no closer to anything?
  bool has_free_way(const Arena& arena, const Sample& at) const {
    const double r = arena.radius;
    if (length(at.wish) == 0) return false;
    const Vec start = at.centre + view_.up() * (at.ground == "air" ? 0 : 0.15 * r);  // nobody steps up in mid-air
    const double start_gap = arena.gap(start);
    if (start_gap < -0.01 * r) return false;
    // A mover need not squeeze through less room than its own skin, which the cases allow to be up to 0.2 r thick.
    const double skin = std::min(arena.gap(at.centre), 0.2 * r);
    const double needed = std::min(start_gap, std::max(skin, 0.12 * r));
    for (int degrees = -45; degrees <= 45; degrees += 15) {
      const Vec direction = view_.turned(at.wish * (1 / length(at.wish)), degrees);
      // In 3D the lift alone can open a neck that is too tight at the character's own height. So a way that narrows
      // to less than 0.02 r of play on either side is not free. One that widens from there, out of a sharp corner, is.
      const Vec play = view_.turned(direction, 90) * (0.02 * r);
      const auto room = [&](Vec p) { return view_.in_3d ? std::max(arena.gap(p + play), arena.gap(p - play)) : skin; };
      const auto free = [&](double share) {
        const Vec p = start + direction * (share * r);
        return arena.gap(p) >= needed - 1e-6 * r && room(p) >= std::min(skin, room(start)) - 1e-6 * r;
      };
      if (std::ranges::all_of(std::array{1e-5, 1e-3, 0.02, 0.1, 0.25, 0.5, 0.75}, free)) return true;
    }
    return false;
  }

  // Is there nothing within reach of this tick's wish, other than a level floor under both of its ends?
  bool in_the_open(const Arena& arena, const Sample& before, const Sample& now) const {
    const double r = arena.radius;
    if (length(now.wish) > 0.4 * r) return false;
    if (view_.top_down || before.ground == "air")
      return arena.gap(before.centre) > 0.99 * r && arena.gap(now.centre) > 0.99 * r;
    const double clearance = arena.gap(before.centre);
    for (const Vec centre : {before.centre, before.centre + now.wish, before.centre - now.wish})
      if (std::abs(arena.gap(centre) - clearance) > 1e-3 * r ||
          arena.gap(centre + view_.up() * (0.7 * r)) < clearance + 0.699 * r)
        return false;
    return true;
  }

  // Did the last ten ticks cover ground without getting anywhere, turning round again and again?
  bool shakes(const Track& track, double r) const {
    double path = 0;
    int reversals = 0;
    Vec last;
    for (size_t t = tick_ - 9; t <= tick_; ++t) {
      const Vec step = track[t].centre - track[t - 1].centre;
      path += length(step);
      if (length(step) == 0) continue;
      reversals += dot(step, last) < 0;
      last = step;
    }
    return reversals >= 3 && path > 0.03 * r && length(track[tick_].centre - track[tick_ - 10].centre) < 0.25 * path;
  }

  const json& run_;
  const View view_;
  const double cell_size_ = run_.value("/referee/cell_size"_json_pointer, 0.0);
  size_t character_ = 0, tick_ = 0;
  double wished_ = 0, gained_ = 0, deepest_ = 0;
  std::map<std::string, size_t> streaks_, faults_;
};

std::unique_ptr<Arena> read_arena(const json& run, const std::filesystem::path& folder) {
  const auto level = folder / run.value("/referee/level"_json_pointer, run.at("level").get<std::string>());
  if (View(run).in_3d) return std::make_unique<MeshArena>(level.string(), run.at("character"));
  return std::make_unique<TileArena>(level.string(), run.at("character"));
}

json judge(const std::filesystem::path& run_path, const std::string& trace_path) {
  const json run = json::parse(std::ifstream(run_path));
  const std::vector<Track> tracks = read_tracks(run, trace_path);
  Referee referee(run);
  if (run.value("/referee/rules"_json_pointer, true)) {
    const std::unique_ptr<Arena> arena = read_arena(run, run_path.parent_path());
    for (size_t i = 0; i < tracks.size(); ++i) referee.judge(*arena, tracks[i], i);
  }
  for (const json& expect : run.value("/referee/expect"_json_pointer, json::array())) referee.check(expect, tracks);
  return referee.verdict(tracks.size() * run.at("ticks").get<size_t>());
}

}  // namespace
}  // namespace referee

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: sidle_referee RUN.json TRACE.csv");
  const nlohmann::json verdict = referee::judge(argv[1], argv[2]);
  std::cout << verdict.dump() << '\n';
  return verdict["faults"] == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "referee: " << error.what() << '\n';
  return 2;
}
