#include "map/map_walk.hpp"

#include <algorithm>
#include <utility>

#include "map/harm.hpp"
#include "map/side_view.hpp"
#include "mode_name.hpp"
#include "palette.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

// In tiles.
constexpr float view_height = 22.5f;
constexpr float stream_reach = 64;  // From one edge of a wide window to the other.
constexpr float fall_below_room = 4;
constexpr float push_out_of_a_new_wall = 4;

constexpr float news_seconds = 1.5f;
constexpr float refusal_seconds = 6;

float tile_of(const Map& map) {
  constexpr float usual_tile = 16;
  const float tile = std::min(map.tile_size.x, map.tile_size.y);
  return tile > 0 ? tile : usual_tile;
}

float distance_to(const Bounds2& bounds, Vec2 point) { return length(nearest_in(bounds, point) - point); }

}  // namespace

Result<std::unique_ptr<MapWalk>> MapWalk::open(const std::filesystem::path& path, const LevelOptions& options,
                                               const std::shared_ptr<FileWatch>& watch, const MapWalk* earlier) {
  const Result<MapWorld> world = load_world(path, {.solid_layers = options.solid_layers, .solid_outside = false});
  if (!world) return world.error();
  for (const std::filesystem::path& file : world->files()) watch->add(file);
  const Result<FirstLevel> first = find_first_level(*world, options.first_level);
  if (!first) return first.error();
  const bool is_side_view =
      options.side_view ? *options.side_view : looks_like_side_view(path.stem().string(), first->map);
  std::unique_ptr<MapWalk> walk(new MapWalk(*world, first->map, is_side_view, watch));
  const std::optional<Vec2> start = find_start(first->map, walk->character_);
  if (!start) return walk->no_place_in(first->index);
  walk->start_ = {first->index, *start};
  walk->restart();
  if (std::optional<Error> error = earlier ? walk->take_over(*earlier) : std::nullopt) return *std::move(error);
  return walk;
}

// The player fits through a gap of one tile, and from the side it jumps onto a wall of four.
MapWalk::MapWalk(MapWorld world, const Map& first, bool is_side_view, std::shared_ptr<FileWatch> watch)
    : world_(std::move(world)),
      tile_(tile_of(first)),
      isometric_(first.isometric),
      character_{.shape = Box2{.size = Vec2{0.7f, is_side_view ? 0.9f : 0.7f} * tile_},
                 .gravity = is_side_view ? 50 * tile_ : 0,
                 .corner_correction = tile_ / 4},
      motor_{.speed = 7 * tile_, .jump_height = 4.4f * tile_, .air_friction = 40 * tile_},
      rooms_(world_, stream_reach * tile_, is_side_view, std::move(watch)) {}

std::optional<Error> MapWalk::take_over(const MapWalk& earlier) {
  character_ = earlier.character_;
  motor_ = earlier.motor_;
  setbacks_ = earlier.setbacks_;
  const std::optional<Place> place = place_like({earlier.level_, earlier.position()}, earlier);
  if (!place) return {};
  begin_at(*place);
  if (rooms_.failed().contains(level_)) return Error{rooms_.failed().at(level_)};
  news_ = earlier.news_;
  const std::optional<Vec2> free = find_free_position(
      scene_.world(), character_, {.around = position(), .distance = push_out_of_a_new_wall * tile_});
  if (!free) {
    begin_at(start_);
    return {};
  }
  scene_.teleport(hero_, *free, earlier.scene_.state(earlier.hero_).velocity);
  Motor motor = earlier.scene_.motor(earlier.hero_).value_or(Motor{});  // It stays on its ladder.
  motor.collider = {};
  scene_.set_motor(hero_, motor_);
  scene_.set_motor_state(hero_, motor);
  if (earlier.checkpoint_) checkpoint_ = place_like(*earlier.checkpoint_, earlier);
  return {};
}

// The editor may have moved the level, or added others before it.
std::optional<MapWalk::Place> MapWalk::place_like(const Place& place, const MapWalk& earlier) const {
  const WorldLevel& old = earlier.levels()[place.level];
  const std::optional<std::size_t> level = world_.find(old.id.empty() ? old.name : old.id);
  if (!level) return {};
  const Vec2 shift = levels()[*level].position - old.position;
  return Place{*level, place.position + (isometric_ ? isometric_->direction_from_screen(shift) : shift)};
}

Error MapWalk::no_place_in(std::size_t level) const {
  const std::string name = levels().size() > 1 ? " the level \"" + levels()[level].name + "\"" : "";
  return {world_.files().front().string() + ":" + name +
          " has no place where the character fits and can stand; see --view and --level"};
}

void MapWalk::go_to(std::size_t level, std::optional<Vec2> wish) {
  const Result<Map> map = world_.load(level);
  const std::optional<Vec2> start = map ? find_start(*map, character_, wish) : std::nullopt;
  if (start) return begin_at({level, *start});
  refusal_ = {(map ? no_place_in(level) : map.error()).message, refusal_seconds};
}

void MapWalk::change_depth(int direction) {
  const WorldLevel& here = levels()[level_];
  std::optional<std::size_t> best;
  const auto remoteness = [&](const WorldLevel& level) {
    return std::pair((static_cast<double>(level.depth) - here.depth) * direction,
                     distance_to(level.bounds, position()));
  };
  for (std::size_t index = 0; index < levels().size(); ++index) {
    const WorldLevel& level = levels()[index];
    if (level.world != here.world || remoteness(level).first <= 0) continue;
    if (!best || remoteness(level) < remoteness(levels()[*best])) best = index;
  }
  if (best) return go_to(*best, nearest_in(levels()[*best].bounds, position()));
  news_ = {direction > 0 ? "No level lies above" : "No level lies below", news_seconds};
}

bool MapWalk::has_depths() const {
  return std::any_of(levels().begin(), levels().end(),
                     [&](const WorldLevel& level) { return level.depth != levels().front().depth; });
}

const Room* MapWalk::room() const {
  const auto room = rooms_.loaded().find(level_);
  return room == rooms_.loaded().end() ? nullptr : &room->second;
}

std::string MapWalk::error() const {
  if (refusal_.seconds_left > 0 || rooms_.failed().empty()) return refusal_.shown();
  const auto nearest = std::min_element(rooms_.failed().begin(), rooms_.failed().end(), [&](auto& a, auto& b) {
    return distance_to(levels()[a.first].bounds, position()) < distance_to(levels()[b.first].bounds, position());
  });
  return nearest->second;
}

void MapWalk::move_to(const Place& place) {
  scene_.teleport(hero_, place.position);
  enter(place.level);
  plane_ = no_bounds<2>();
  for (const WorldLevel& level : levels()) {
    if (share_a_plane(level, levels()[level_])) include(plane_, level.bounds);
  }
  rooms_.update(scene_, place.position, levels()[level_]);
}

void MapWalk::begin_at(const Place& place) {
  move_to(place);
  checkpoint_.reset();
  refusal_ = {};
  ++beginnings_;
}

void MapWalk::enter(std::size_t level) {
  level_ = level;
  if (levels().size() > 1) news_ = {levels()[level].name, news_seconds};
}

void MapWalk::tick(const samples::Hands& hands, float dt) {
  const bool drops = is_side_view() && hands.jump && hands.stick.y > 0.5f;
  scene_.set_settings(hero_, character_);  // a slider may have changed these two
  scene_.set_motor(hero_, motor_);
  scene_.set_controls(hero_, {.stick = heading(hands.stick), .jump = hands.jump, .drop = drops, .run = hands.run});
  scene_.tick(dt);
  news_.seconds_left -= dt;
  refusal_.seconds_left -= dt;
  follow_the_player();
  keep_safe();
  rooms_.update(scene_, position(), levels()[level_]);
}

Vec2 MapWalk::heading(Vec2 stick) const {
  return isometric_ ? normalized(isometric_->direction_from_screen(stick)) * length(stick) : stick;
}

void MapWalk::follow_the_player() {
  if (room() && holds(room()->map->bounds, position())) return;
  for (const auto& [index, other] : rooms_.loaded()) {
    if (holds(other.map->bounds, position())) return enter(index);
  }
}

// Without a checkpoint the player began in harm, and may walk out of it.
void MapWalk::keep_safe() {
  const Bounds2& bounds = room() ? room()->map->bounds : levels()[level_].bounds;
  const bool has_fallen = position().y > bounds.max.y + fall_below_room * tile_;
  const bool is_hurt = is_harmed(scene_, hero_);
  if (has_fallen || (is_hurt && checkpoint_)) {
    move_to(checkpoint_.value_or(start_));
    if (!scene_.world().fits(character_.shape, position())) begin_at(start_);  // An edit has built over it.
    ++setbacks_;
    news_ = {has_fallen ? "Fell out of the world" : "Ouch", news_seconds};
    return;
  }
  const bool is_steady = !is_side_view() || scene_.state(hero_).is_on_ground();
  if (!is_hurt && is_steady && (!checkpoint_ || checkpoint_->level != level_)) checkpoint_ = {level_, position()};
}

void MapWalk::restart() {
  begin_at(start_);
  setbacks_ = 0;
}

samples::Camera2 MapWalk::camera() const {
  samples::Camera2 camera{.level = plane_, .isometric = isometric_, .has_pixels = true};
  const Vec2 size = size_of(on_screen(plane_, isometric_));
  if (std::max(size.x / 2, size.y) > view_height * tile_) camera.view_height = view_height * tile_;
  return camera;
}

std::variant<samples::View<2>, samples::View<3>> MapWalk::view() const {
  samples::View<2> view{
      .scenery = rooms_.scenery(), .scenery_revision = beginnings_, .camera = camera(), .banner = news_.shown()};
  view.hero.prop.body = {.shape = character_.shape, .position = position()};
  view.hero.prop.colour = samples::palette::blue;
  view.hero.prop.previous = scene_.previous_position(hero_);
  if (is_side_view()) view.hero.ground = scene_.state(hero_).ground;
  view.hero.contacts = scene_.last_step(hero_).contacts;
  view.hero.max_slope_degrees = character_.max_slope_degrees;
  return view;
}

std::vector<samples::HudLine> MapWalk::hud() const {
  const Step<2>& step = scene_.last_step(hero_);
  std::vector<samples::HudLine> lines;
  if (levels().size() > 1) lines.push_back({"room", levels()[level_].name});
  if (has_depths()) lines.push_back({"depth", std::to_string(levels()[level_].depth)});
  lines.push_back({"position", fixed(position(), 0)});
  lines.push_back({"speed", fixed(length(step.motion) / samples::tick_seconds, 0) + " px/s"});
  lines.push_back({"contacts", std::to_string(step.contacts.size())});
  if (is_side_view()) lines.push_back({"mode", samples::mode_name(scene_, hero_)});
  if (setbacks_ > 0) lines.push_back({"put back", std::to_string(setbacks_)});
  return lines;
}

std::variant<samples::Dials<2>, samples::Dials<3>> MapWalk::dials() { return samples::Dials<2>{&character_, &motor_}; }

std::optional<samples::Hands> MapWalk::route() { return route_.next(scene_, hero_); }

samples::Verdict MapWalk::verdict() const { return route_.verdict(size_of(character_.shape).x, "px"); }

}  // namespace sidle::playground
