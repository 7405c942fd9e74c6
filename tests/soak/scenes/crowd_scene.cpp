#include <algorithm>
#include <utility>

#include "soak/scenes/dice.hpp"
#include "soak/scenes/scenes.hpp"
#include "soak/scenes/shapes.hpp"

namespace sidle::soak {
namespace {

template <int D>
class CrowdBuilder {
 public:
  explicit CrowdBuilder(const CrowdPlan& plan)
      : plan_(plan),
        dice_(plan.seed),
        half_width_(std::ceil(D == 2 ? 0.7f * static_cast<float>(plan.walkers)
                                     : std::sqrt(static_cast<float>(plan.walkers)))) {}

  Script<D> build() {
    script_.ticks.resize(600);
    add_room();
    for (std::size_t i = 0; i < plan_.walkers / 4; ++i) add_junk();
    const std::size_t first_machine = script_.colliders.size();
    for (std::size_t i = 0; i < plan_.walkers / 2; ++i) add_machine();
    for (const ColliderDef<D>& def : script_.colliders) world_.add(def);
    for (std::size_t i = 0; i < plan_.walkers; ++i) add_walker();
    for (Actions<D>& actions : script_.ticks) {
      if (plan_.has_edits && dice_.one_in(4)) actions.on_characters.push_back(any_change_of_a_walker());
      if (plan_.has_edits && dice_.one_in(8)) edit_a_machine(actions, first_machine);
    }
    return std::move(script_);
  }

 private:
  static constexpr float height = 7;
  static constexpr Vec<D> up = {.y = 1};

  Vec<D> any_level(float reach) {
    const float x = dice_.between(-reach, reach);
    return vec_of<D>(x, 0, dice_.between(-reach, reach));
  }

  Vec<D> any_place(float lowest, float highest) {
    const Vec<D> level = any_level(half_width_);
    return level + up * dice_.between(lowest, highest);
  }

  Box<D> any_box(float least, float most) {
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.size[axis] = dice_.between(least, most);
    return box;
  }

  Shape<D> any_body() {
    const float radius = dice_.between(0.25f, 0.45f);
    const float tall = dice_.between(2 * radius, 1.7f);
    if constexpr (D == 2) return dice_.one_in(3) ? Shape2(Circle2{radius}) : Box2{{2 * radius, tall}};
    if constexpr (D == 3) return Capsule3{radius, tall};
  }

  /// Any body there is clear of the colliders as they start, but not always of other walkers.
  Vec<D> any_free_place() {
    for (;;) {
      const Vec<D> place = any_place(1, height - 1);
      if (world_.fits(Capsule<D>{D == 2 ? 0.65f : 0.5f, 2.2f}, place)) return place;
    }
  }

  /// The hull, the wall across it, and in 2D an empty grid.
  void add_room() {
    const Box<D> room = {vec_of<D>(2 * half_width_, height, 2 * half_width_)};
    script_.colliders = {{.shape = shell_of(room), .position = up * (height / 2), .tag = hull_tag},
                         {.shape = sheet_of<D>({{0, 0}, {0, height}}, half_width_), .tag = fixed_tag}};
    if constexpr (D == 2) {
      script_.colliders.push_back(
          {.shape = *TileGrid::create({.width = 2 * static_cast<int>(half_width_), .height = 3}),
           .position = {-half_width_, 0}});
    }
  }

  void add_junk() {
    const Box<D> box = any_box(0.3f, 1.5f);
    const std::array<Shape<D>, 4> shapes = {box, shell_of(box), Ball<D>{box.size.x / 2},
                                            Capsule<D>{box.size.x / 4, 1 + box.size.y}};
    script_.colliders.push_back({.shape = shapes[dice_.below(shapes.size())],
                                 .position = any_place(0, 0.5f),
                                 .rotation = dice_.rotation<D>(),
                                 .tag = fixed_tag});
  }

  /// A lift, a pusher, a paddle wheel, a conveyor, a trigger or a crate. Lifts reach floor and ceiling.
  void add_machine() {
    enum Machine { lift, one_way_lift, pusher, wheel, conveyor, moving_trigger, trigger, crate, kinds };
    const std::size_t kind = plan_.has_machines ? dice_.below(kinds) : trigger + dice_.below(2);
    ColliderDef<D> def = {.shape = any_box(0.3f, 2.5f), .position = any_place(0.2f, 1.5f)};
    Vec<D> stroke = kind == pusher || kind == moving_trigger ? any_level(4) : Vec<D>{};
    if (kind == lift || kind == one_way_lift) {
      stroke = up * 3;
      def.position += up * 2;
    }
    if (kind == one_way_lift) def.one_way = up;
    if (kind == conveyor) def.surface_velocity = any_level(4);
    def.trigger = kind == moving_trigger || kind == trigger;
    const float pace = dice_.between(0.5f, 4) * script_.dt;  // radians of its cycle a tick
    const Rotation<D> turn = kind == wheel ? dice_.rotation<D>(pace) : Rotation<D>{};
    for (std::size_t tick = 0; tick < script_.ticks.size() && (kind == wheel || stroke != Vec<D>{}); ++tick) {
      const Vec<D> offset = stroke * (pace * sin_cos(pace * static_cast<float>(tick)).cos);
      script_.ticks[tick].on_colliders.push_back({.collider = script_.colliders.size(), .pose = {offset, turn}});
    }
    script_.colliders.push_back(def);
  }

  Input<D> any_input() {
    const std::size_t kind = dice_.below(16);
    if (kind < 6) return {.move = Vec<D>{}};
    if (kind == 6) return {.launch = any_level(30) + up * 8};
    return {.move = any_level(kind == 7 ? 40 : 5), .jump = kind > 12 ? 6.f : 0.f, .drop = kind == 8};
  }

  void add_walker() {
    for (Actions<D>& actions : script_.ticks) {
      if (dice_.one_in(40))
        actions.on_characters.push_back({.character = script_.characters.size(), .input = any_input()});
    }
    CharacterSettings<D> settings = {.shape = any_body(),
                                     .gravity = 15,
                                     .layer = 2,
                                     .mask = plan_.walkers_collide ? all_layers : ~2U,
                                     .keeps_ground_velocity = !dice_.one_in(4)};
    if (plan_.has_masses && !dice_.one_in(5)) settings.mass = dice_.between(5, 200);
    script_.characters.push_back({settings, {.position = any_free_place(), .up = up}});
  }

  CharacterAction<D> any_change_of_a_walker() {
    using Kind = typename CharacterAction<D>::Kind;
    constexpr std::array kinds = {Kind::remove_and_add, Kind::set_enabled, Kind::try_resize, Kind::teleport};
    return {.kind = kinds[dice_.below(kinds.size())],
            .character = dice_.below(plan_.walkers),
            .vector = any_free_place(),
            .shape = any_body(),
            .enabled = dice_.one_in(2)};
  }

  void edit_a_machine(Actions<D>& actions, std::size_t first_machine) {
    using Kind = typename ColliderAction<D>::Kind;
    constexpr std::array kinds = {Kind::remove_and_add, Kind::replace, Kind::teleport, Kind::set_tile};
    ColliderAction<D> action = {.kind = kinds[dice_.below(D == 2 ? 4 : 3)],
                                .collider = first_machine + dice_.below(plan_.walkers / 2),
                                .pose = any_place(0.2f, 3)};
    action.def = script_.colliders[action.collider];
    action.def.shape = any_box(0.3f, 2.5f);
    if (action.kind == Kind::set_tile) {
      action.collider = 2;
      action.cell = {static_cast<int>(dice_.below(2 * static_cast<std::size_t>(half_width_))),
                     static_cast<int>(dice_.below(3))};
      action.tile.id = dice_.one_in(4) ? rock : no_tile;
    }
    actions.on_colliders.insert(actions.on_colliders.begin(), action);
  }

  CrowdPlan plan_;
  Dice dice_;
  float half_width_;
  Script<D> script_;
  World<D> world_;
};

}  // namespace

template <int D>
Script<D> crowd_scene(const CrowdPlan& plan) {
  return CrowdBuilder<D>(plan).build();
}

template Script<2> crowd_scene(const CrowdPlan&);
template Script<3> crowd_scene(const CrowdPlan&);

}  // namespace sidle::soak
