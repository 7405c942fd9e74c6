#include "play.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sidle/motor.hpp>
#include <sidle/scene.hpp>

#include "dice.hpp"
#include "threads.hpp"

namespace sidle::bits {
namespace {

constexpr float dt = 0.0166667f;
constexpr std::uint32_t character_layer = 2;

/// Mostly about the vertical in 3D, so that riders stay on.
template <int D>
Rotation<D> turn_by(float angle) {
  if constexpr (D == 2) {
    return Rotation2::by(angle);
  } else {
    return Rotation3::about({0.1f, 1, 0.05f}, angle);
  }
}

template <int D>
class Game {
 public:
  Game(const Stage<D>& stage, const Setup& setup)
      : stage_(stage),
        threads_(setup.threads),
        scene_({.simd = setup.simd, .on_error = [this](std::string_view message) { outcome_.fault = message; }}) {
    for (const ColliderDef<D>& collider : stage.colliders) {
      colliders_.push_back(scene_.add(collider));
      shapes_.push_back(collider.shape);
    }
    for (const Platform<D>& platform : stage.platforms) {
      platforms_.push_back(scene_.add(platform.collider));
      scene_.teleport(platforms_.back(), pose_of(platform));
    }
    for (unsigned i = 0; i < stage.characters; ++i) actors_.push_back(spawn(i));
  }

  Outcome run() {
    for (tick_ = 1; tick_ <= stage_.ticks; ++tick_) {
      edit();
      for (std::size_t i = 0; i < platforms_.size(); ++i) scene_.move_to(platforms_[i], pose_of(stage_.platforms[i]));
      for (Actor& actor : actors_) steer(actor);
      tick();
      if (tick_ % 20 == 0) ask_around();
      if (tick_ % 38 == 12) roll_back();
    }
    return std::move(outcome_);
  }

 private:
  struct Actor {
    CharacterId id = {};
    bool has_motor = false;
    Motor motor = {};
    Controls<D> controls = {};
  };

  Pose<D> pose_of(const Platform<D>& platform) const {
    const auto time = static_cast<float>(tick_);
    return {platform.collider.position + turn_by<D>(time * platform.orbit) * platform.arm,
            turn_by<D>(time * platform.spin)};
  }

  Actor spawn(unsigned number) {
    CharacterSettings<D> settings = stage_.kinds[number % stage_.kinds.size()];
    settings.layer = character_layer;
    settings.mask = stage_.characters_collide ? all_layers : ~character_layer;
    settings.reports_contacts = number % 2 == 0;
    if (stage_.characters_collide && number % 5 != 0) settings.mass = static_cast<float>(20 + number % 7 * 15);
    return {.id = scene_.add_character(settings, dice_.in(stage_.spawns), number), .has_motor = number % 3 != 0};
  }

  void edit() {
    if (tick_ == stage_.ticks / 4 && stage_.latecomer) stream_in();
    if (tick_ == stage_.ticks / 4 * 3) move_away();
    if (tick_ == stage_.ticks / 2 && colliders_.size() > 1) scene_.remove(colliders_.back());
    if (tick_ % 25 == 0) {
      const unsigned number = dice_.below(stage_.characters);
      scene_.remove(actors_[number].id);
      actors_[number] = spawn(number);
    }
    if constexpr (D == 2) {
      if (tick_ % 10 != 0 || stage_.colliders[0].shape.template get_if<TileGrid>() == nullptr) return;
      const Cell cell = scene_.world().cell_at(colliders_[0], dice_.in(stage_.spawns));
      scene_.set_tile(colliders_[0], cell, {.id = dice_.below(2)});
    }
  }

  void steer(Actor& actor) {
    if (dice_.one_in(20)) actor.controls = {.stick = dice_.vec<D>(-1, 1), .jump = dice_.one_in(3)};
    const float unit = stage_.unit;
    Input<D> input = {.move = actor.controls.stick * (8 * unit), .jump = actor.controls.jump ? 4 * unit : 0};
    if (actor.has_motor) {
      input = drive<D>({.speed = 5 * unit, .jump_height = unit}, actor.motor, scene_.settings(actor.id),
                       scene_.state(actor.id), actor.controls, dt);
      outcome_.note("motor", actor.motor.jumped);
    }
    input.drop = dice_.one_in(30);
    if (dice_.one_in(200)) input.launch = dice_.vec<D>(-16 * unit, 16 * unit);
    if (dice_.one_in(100)) input.displacement = dice_.vec<D>(-2 * unit, 2 * unit);
    scene_.set_input(actor.id, input);
  }

  void beside_a_tick(const std::function<void()>& work) {
    for_each_index(threads_, 2, [&](std::size_t job) { job == 0 ? work() : tick(); });
  }

  void stream_in() {
    ColliderDef<D> latecomer;
    beside_a_tick([&] { latecomer = stage_.latecomer(); });
    scene_.add(latecomer);
    shapes_.push_back(latecomer.shape);
  }

  /// The rest of the run is far from the origin, where floats are coarse.
  void move_away() {
    const Vec<D> origin = {.x = -256 * stage_.unit, .y = 64 * stage_.unit};
    scene_.shift_origin(origin);
    stage_.spawns = {stage_.spawns.min - origin, stage_.spawns.max - origin};
    for (Platform<D>& platform : stage_.platforms) platform.collider.position -= origin;
  }

  void tick() {
    TickOptions options;
    if (threads_ > 1) {
      options.parallel_for = [&](std::size_t count, const auto& job) { for_each_index(threads_, count, job); };
    }
    scene_.tick(dt, options);

    outcome_.digest.add_word(scene_.hash());
    outcome_.note("trigger", !scene_.trigger_events().empty());
    outcome_.note("contact", !scene_.contact_events().empty());
    for (const Actor& actor : actors_) watch(scene_.state(actor.id), scene_.last_step(actor.id));
  }

  void watch(const CharacterState<D>& state, const Step<D>& step) {
    outcome_.digest.add_all(step.motion, step.step_rise, step.contacts);
    outcome_.note("landing", step.landed);
    outcome_.note("step", step.stepped_up);
    outcome_.note("carrying", state.ground_velocity != Vec<D>{});
    outcome_.note("bump", std::any_of(step.contacts.begin(), step.contacts.end(),
                                      [](const Touch<D>& touch) { return static_cast<bool>(touch.character); }));
  }

  /// A snapshot goes to bytes on one thread while the scene moves on. The run then goes on from those bytes.
  void roll_back() {
    Snapshot<D> snapshot;
    scene_.save(snapshot);
    std::vector<std::byte> bytes;
    beside_a_tick([&] { bytes = snapshot.to_bytes(); });
    const Result<Snapshot<D>> copy = Snapshot<D>::from_bytes(bytes, {}, shapes_);
    if (!copy) outcome_.fault = copy.error().message;
    scene_.restore(copy ? *copy : snapshot);
    outcome_.digest.add_all(bytes, scene_.state(actors_[0].id).to_bytes());
    outcome_.digest.add_word(scene_.hash());
  }

  /// Const calls, from all threads at once.
  void ask_around() {
    std::array<Outcome, 8> answers;
    for_each_index(threads_, answers.size(), [&](std::size_t i) {
      Dice dice(tick_ * answers.size() + i);
      query(dice, answers[i]);
      probe(dice, answers[i].digest);
    });
    for (Outcome& answer : answers) {
      outcome_.digest.add_word(answer.digest.hash());
      outcome_.seen.merge(answer.seen);
    }
  }

  void query(Dice& dice, Outcome& answer) const {
    const Shape<D>& body = stage_.kinds[dice.below(static_cast<std::uint32_t>(stage_.kinds.size()))].shape;
    const Pose<D> pose = {dice.in(stage_.spawns), dice.rotation<D>()};
    const Vec<D> motion = dice.vec<D>(-8 * stage_.unit, 8 * stage_.unit);
    const std::optional<Hit<D>> hit = scene_.raycast(pose.position, motion);
    answer.note("hit", hit.has_value());
    answer.digest.add_all(hit, scene_.sweep(body, pose, motion), scene_.fits(body, pose),
                          move_and_slide(scene_.world(), body, pose.position, motion));

    std::array<Hit<D>, 3> hits = {};
    std::array<Contact<D>, 3> contacts = {};
    answer.digest.add_word(scene_.raycast_all(pose.position, motion, hits, {.triggers = true}));
    answer.digest.add_word(scene_.overlap(Ball<D>{2 * stage_.unit}, pose, contacts));
    for (const Hit<D>& each : hits) answer.digest.add(each);
    for (const Contact<D>& each : contacts) answer.digest.add(each);
  }

  void probe(Dice& dice, Digest& digest) const {
    const CharacterId id = actors_[dice.below(stage_.characters)].id;
    const Vec<D> reach = dice.vec<D>(-2 * stage_.unit, 2 * stage_.unit);
    digest.add_all(scene_.find_wall(id, reach), scene_.find_ledge(id, reach, 4 * stage_.unit),
                   scene_.is_at_drop(id, reach, stage_.unit));
  }

  Stage<D> stage_;
  unsigned threads_;
  Outcome outcome_;
  Scene<D> scene_;
  Dice dice_{0};
  std::vector<ColliderId> colliders_;
  std::vector<ColliderId> platforms_;
  std::vector<Shape<D>> shapes_;  // what the bytes of a snapshot only name
  std::vector<Actor> actors_;
  unsigned tick_ = 0;
};

}  // namespace

template <int D>
Outcome play(const Stage<D>& stage, const Setup& setup) {
  return Game<D>(stage, setup).run();
}

template Outcome play(const Stage<2>&, const Setup&);
template Outcome play(const Stage<3>&, const Setup&);

}  // namespace sidle::bits
