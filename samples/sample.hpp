// What the playground and the tests need of a sample. The games themselves know nothing of it: each is a plain class,
// and a small adapter beside it says how it looks and how its route goes.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <sidle/isometric.hpp>
#include <sidle/sidle.hpp>

namespace sidle::samples {

constexpr float tick_seconds = 1.f / 60;

/// The player's hands in one tick.
struct Hands {
  Vec2 stick = {};    ///< x to the right, y down the screen or backwards. Keys give 1 on each axis.
  Vec2 look = {};     ///< How far to turn in this tick, in radians: x to the right, y up.
  bool jump = false;  ///< Held.
  bool run = false;   ///< Held.
};

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// How what is seen of a prop agrees with what collides.
enum class Role : std::uint8_t {
  plain,       ///< Drawn as it collides.
  hidden,      ///< It collides, but is drawn only in the overlay.
  decoration,  ///< It looks solid, but is not.
  paint,       ///< Part of the look of something else, or a backdrop: no overlay marks it.
  zone         ///< A ladder, water, a hazard or the like, in a 2D map: its layer bits choose its colour.
};

/// Something to draw, whether or not it collides.
template <int D>
struct Prop {
  ColliderDef<D> body = {};
  Colour colour = 0xb8bcc4;
  std::optional<Pose<D>> previous = {};  ///< For what moves: its pose one tick ago.
  Role role = Role::plain;
  bool is_covered = false;  ///< A 2D map's own art shows it, so only the overlays draw it.

  bool collides() const { return role != Role::decoration && role != Role::paint; }
};

/// The character that the player steers.
template <int D>
struct Hero {
  Prop<D> prop = {};
  std::optional<Ground> ground = {};  ///< Nothing in a game that has no ground.
  Contacts<D> contacts = {};
  float max_slope_degrees = 50;  ///< Steeper faces are drawn as steep.
};

/// Seen from above or from the side, with y down.
struct Camera2 {
  Bounds2 level = {};
  /// The view follows the hero and is this high. Without it, the whole level stays in view.
  std::optional<float> view_height = {};
  std::optional<Isometric> isometric = {};
  bool has_pixels = false;  ///< Whether a unit is a pixel of art, which is best enlarged by a whole number.
};

/// Seen from the hero's eye. Yaw 0 looks along -z, and grows to the right.
struct Camera3 {
  Vec3 eye = {};
  Vec3 previous_eye = {};
  float yaw = 0;
  float pitch = 0;
  float vertical_view_degrees = 65;
  float near_plane = 0.05f;
  std::optional<float> crosshair = {};  ///< How far from the eye the gaze ends, in a game that shows where.
  std::optional<Vec3> exit = {};        ///< A sign points to it, in view or not.
};

template <int D>
struct View {
  /// What never moves. It may be drawn from a cache until `scenery_revision` changes.
  std::span<const Prop<D>> scenery = {};
  int scenery_revision = 0;
  std::vector<Prop<D>> actors = {};
  Hero<D> hero = {};
  std::conditional_t<D == 2, Camera2, Camera3> camera = {};
  std::string banner = {};  ///< News to show over the game.
};

/// What the playground's sliders may change. Null where the sample has none.
template <int D>
struct Dials {
  CharacterSettings<D>* character = nullptr;
  MotorSettings* motor = nullptr;
};

struct HudLine {
  std::string label = {};
  std::string value = {};
};

struct Verdict {
  bool passed = false;
  std::string story = {};  ///< One line on what happened.
};

class Sample {
 public:
  virtual ~Sample() = default;

  virtual void tick(const Hands& hands, float dt) = 0;
  /// Back to the start, with every counter at zero. It may forget what the dials were set to.
  virtual void restart() = 0;
  virtual std::variant<View<2>, View<3>> view() const = 0;
  virtual std::vector<HudLine> hud() const = 0;

  /// The next tick picks up what was written through these.
  virtual std::variant<Dials<2>, Dials<3>> dials() = 0;

  /// The hands for the next tick of the scripted route, from a new sample on; nothing once that is over.
  virtual std::optional<Hands> route() = 0;
  /// Whether the route went as it should.
  virtual Verdict verdict() const = 0;
};

struct Key {
  std::string_view name = {};
  std::string_view action = {};
};

struct Entry {
  std::string_view name = {};
  std::string_view summary = {};  ///< One line, for the menu.
  std::string_view hint = {};     ///< What to try.
  std::vector<Key> keys = {};     ///< Those that do something in it.
  std::unique_ptr<Sample> (*create)() = nullptr;
};

/// All samples, in the order of the menu.
std::span<const Entry> catalogue();

std::unique_ptr<Sample> make_maze();
std::unique_ptr<Sample> make_arena();
std::unique_ptr<Sample> make_crates();
std::unique_ptr<Sample> make_course();
std::unique_ptr<Sample> make_village();
std::unique_ptr<Sample> make_platformer();
std::unique_ptr<Sample> make_horde();

}  // namespace sidle::samples
