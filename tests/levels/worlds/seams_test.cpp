// A level that is cut into rooms plays as it does in one piece.
#include <gtest/gtest.h>

#include <random>

#include <sidle/map_scene.hpp>

#include "levels/worlds/ldtk_text.hpp"

namespace sidle {
namespace {

const Picture cavern = {"########################",  //
                        "#......................#",  //
                        "#...H.........HH.......#",  //
                        "#.##H###..---.HH..##H..#",  //
                        "#...H.........HH...#H..#",  //
                        "#...H...#.....HH...#H#.#",  //
                        "#...H...#..........#H#.#",  //
                        "#...H...####..#.....H..#",  //
                        "#--.H..................#",  //
                        "#...H..#~~~~~~~~#...##.#",  //
                        "#...H..#~~~~~~~~#......#",  //
                        "#...H..#~~##~~~~~~~#...#",  //
                        "#...H..~~~~~~~~~~~~#...#",  //
                        "########################"};

// Cut into rooms of this many cells.
Scene2 cavern_scene(int x, int y, std::size_t width, std::size_t height) {
  std::vector<RoomText> rooms;
  for (std::size_t top = 0; top < cavern.size(); top += height) {
    for (std::size_t left = 0; left < cavern[0].size(); left += width) {
      RoomText room = {.x = x + 16 * static_cast<int>(left), .y = y + 16 * static_cast<int>(top), .rows = {}};
      for (std::size_t row = top; row < std::min(top + height, cavern.size()); ++row) {
        room.rows.push_back(cavern[row].substr(left, width));
      }
      rooms.push_back(room);
    }
  }
  const MapWorld world = *world_of_rooms(rooms);
  Scene2 scene;
  for (std::size_t i = 0; i < rooms.size(); ++i) add_map(scene, *world.load(i));
  return scene;
}

struct SeamCase {
  int x, y;
  std::size_t width, height;
};

void PrintTo(const SeamCase& it, std::ostream* out) { *out << it.width << "x" << it.height; }

class Seams : public testing::TestWithParam<SeamCase> {
 protected:
  static constexpr MotorSettings agile = {
      .speed = 130, .jump_height = 53, .wall_slide_speed = 40, .wall_jump_speed = 140, .grabs_ledges = true};

  // From each free cell in turn.
  void play(const CharacterSettings2& settings) {
    for (std::size_t cell = 0; cell < cavern.size() * cavern[0].size() && !HasFailure(); ++cell) {
      const std::size_t row = cell / cavern[0].size();
      const std::size_t column = cell % cavern[0].size();
      if (cavern[row][column] == '#') continue;
      SCOPED_TRACE(testing::Message() << "from row " << row << ", column " << column);
      play_from(settings, {static_cast<float>(GetParam().x + 16 * static_cast<int>(column) + 8),
                           static_cast<float>(GetParam().y + 16 * static_cast<int>(row) + 8)});
    }
  }

  void play_from(const CharacterSettings2& settings, Vec2 start) {
    const CharacterId one = whole_.add_character(settings, start);
    const CharacterId other = cut_.add_character(settings, start);
    whole_.set_motor(one, agile);
    cut_.set_motor(other, agile);
    Controls2 controls;
    for (int tick = 0; tick < 120; ++tick) {
      const auto tilt = [&] { return static_cast<float>(random_() % 3) - 1; };
      if (tick % 20 == 0) controls = {.stick = {tilt(), tilt()}, .jump = random_() % 3 == 0, .run = random_() % 4 == 0};
      for (const auto& [scene, id] : {std::pair(&whole_, one), std::pair(&cut_, other)}) {
        scene->set_controls(id, controls);
        scene->tick(1.f / 60);
      }
      const MotorMode mode = whole_.motor(one)->mode;
      modes_ |= 1U << static_cast<unsigned>(mode);
      ASSERT_LT(length(cut_.state(other).position - whole_.state(one).position), 0.1f) << "tick " << tick;
      ASSERT_EQ(cut_.state(other).ground, whole_.state(one).ground) << "tick " << tick;
      ASSERT_EQ(cut_.motor(other)->mode, mode) << "tick " << tick;
    }
    whole_.remove(one);
    cut_.remove(other);
  }

  Scene2 whole_ = cavern_scene(GetParam().x, GetParam().y, 100, 100);
  Scene2 cut_ = cavern_scene(GetParam().x, GetParam().y, GetParam().width, GetParam().height);
  std::minstd_rand random_;
  unsigned modes_ = 0;
};

TEST_P(Seams, NothingSnagsUnderGravity) {
  for (const Shape2& shape : {Shape2(Box2{{10, 14}}), Shape2(Box2{{16, 16}}), Shape2(Circle2{6}), Shape2(Circle2{8})}) {
    play({.shape = shape, .gravity = 900, .corner_correction = 3});
  }
  EXPECT_EQ(modes_, 0b111111U) << "walking, climbing, swimming, sliding down walls, hanging and mantling";
}

TEST_P(Seams, NothingSnagsSeenFromAbove) {
  for (const Shape2& shape : {Shape2(Box2{{10, 14}}), Shape2(Box2{{16, 16}}), Shape2(Circle2{6}), Shape2(Circle2{8})}) {
    play({.shape = shape});
  }
}

TEST(Shafts, AWallIsFoundInOneThatIsNoWiderThanTheBody) {
  for (const Shape2& shape : {Shape2(Box2{{16, 16}}), Shape2(Circle2{8})}) {
    Scene2 scene;
    add_map(scene, *world_of_rooms({{.rows = Picture(9, "#.#")}})->load(0));
    const CharacterId id = scene.add_character({.shape = shape, .gravity = 900}, {24, 24});
    scene.set_motor(id, {.speed = 100, .wall_slide_speed = 40});
    for (const float side : {-1.f, 1.f}) {
      scene.set_controls(id, {.stick = {side, 0}});
      for (int tick = 0; tick < 20; ++tick) scene.tick(1.f / 60);
      EXPECT_EQ(scene.state(id).velocity.y, 40);
      EXPECT_EQ(scene.motor(id)->wall_normal.x, -side);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Rooms, Seams,
                         testing::Values(SeamCase{0, 0, 1, 1}, SeamCase{-203, -117, 5, 3},
                                         SeamCase{-4099, 3001, 3, 4}));

}  // namespace
}  // namespace sidle
