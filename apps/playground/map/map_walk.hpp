// A walk through a user's map, or from room to room of a world, as one more sample.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "level/level.hpp"
#include "level/route.hpp"
#include "map/rooms.hpp"
#include "map/start.hpp"

namespace sidle::playground {

class MapWalk final : public samples::Sample {
 public:
  /// From an `earlier` walk, which may be null, it takes over the settings and the player's place. It is an error if
  /// the room that the player is in no longer loads.
  static Result<std::unique_ptr<MapWalk>> open(const std::filesystem::path& path, const LevelOptions& options,
                                               const std::shared_ptr<FileWatch>& watch, const MapWalk* earlier);

  /// Puts the player into a level, near `wish` if there is one. If that cannot be, `error` tells why.
  void go_to(std::size_t level, std::optional<Vec2> wish = {});
  /// To the nearest level at the next depth: with 1 above, and with -1 below.
  void change_depth(int direction);

  bool is_side_view() const { return character_.gravity > 0; }
  bool has_depths() const;
  std::span<const WorldLevel> levels() const { return world_.levels(); }
  /// The index of the one that the player is in, or was in last.
  std::size_t level() const { return level_; }
  /// That level; null if it did not load.
  const Room* room() const;
  const Rooms& rooms() const { return rooms_; }
  /// Why a level nearby is missing, or could not be gone to; empty if all is well.
  std::string error() const;

  void tick(const samples::Hands& hands, float dt) override;
  void restart() override;
  std::variant<samples::View<2>, samples::View<3>> view() const override;
  std::vector<samples::HudLine> hud() const override;
  std::variant<samples::Dials<2>, samples::Dials<3>> dials() override;
  std::optional<samples::Hands> route() override;
  samples::Verdict verdict() const override;

 private:
  struct Place {
    std::size_t level = 0;
    Vec2 position = {};
  };

  /// A line that is shown for a while.
  struct Notice {
    std::string text = {};
    float seconds_left = 0;

    std::string shown() const { return seconds_left > 0 ? text : ""; }
  };

  MapWalk(MapWorld world, const Map& first, bool is_side_view, std::shared_ptr<FileWatch> watch);

  std::optional<Error> take_over(const MapWalk& earlier);
  std::optional<Place> place_like(const Place& place, const MapWalk& earlier) const;
  Error no_place_in(std::size_t level) const;
  void move_to(const Place& place);
  /// Also forgets the checkpoint, and the path that led here.
  void begin_at(const Place& place);
  void enter(std::size_t level);
  void follow_the_player();
  void keep_safe();
  Vec2 heading(Vec2 stick) const;
  samples::Camera2 camera() const;
  Vec2 position() const { return scene_.state(hero_).position; }

  MapWorld world_;
  float tile_;  ///< In pixels. The character's size and speed, and the view, go by it.
  std::optional<Isometric> isometric_;
  CharacterSettings2 character_;
  MotorSettings motor_;
  Scene2 scene_;
  CharacterId hero_ = scene_.add_character(character_, {});
  Rooms rooms_;

  std::size_t level_ = 0;
  Bounds2 plane_ = {};  ///< Around all levels at that one's depth.
  Place start_;
  std::optional<Place> checkpoint_;  ///< The first safe ground in the last room that had any.
  int setbacks_ = 0;
  int beginnings_ = 0;
  Notice news_;
  Notice refusal_;
  Route route_;
};

}  // namespace sidle::playground
