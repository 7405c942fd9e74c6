#include "maze/maze.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "samples/route.hpp"

namespace sidle::test {
namespace {

using samples::Maze;
using samples::MazePlan;

constexpr Vec2 forwards = {0, -1};
constexpr Vec2 maze_start = {3, 3};

std::string drawing_of(const MazePlan& plan) {
  std::string drawing;
  for (std::size_t i = 0; i < plan.tiles.size(); ++i) {
    drawing += plan.tiles[i] == MazePlan::wall ? '#' : '.';
    if ((i + 1) % static_cast<std::size_t>(plan.size) == 0) drawing += '\n';
  }
  return drawing;
}

/// Walks to a point in one frame, without turning.
void walk_to(Maze& maze, Vec2 point) {
  const Vec2 way = point - maze.player().position;
  maze.update({.walk = Rotation2::by(-maze.player().yaw) * normalized(way)}, length(way) / Maze::speed);
}

TEST(Maze, TheDefaultSeedGivesThisMazeOnEveryPlatform) {
  EXPECT_EQ(Maze().seed(), 1337U);
  EXPECT_EQ(drawing_of(Maze().plan()),
            "#############\n"
            "#.#.........#\n"
            "#.#.#######.#\n"
            "#.#.#.......#\n"
            "#.###.#####.#\n"
            "#...#...#...#\n"
            "###.###.#.###\n"
            "#...#...#...#\n"
            "#.###.#######\n"
            "#.#.........#\n"
            "#.#########.#\n"
            "#...........#\n"
            "#############\n");
}

TEST(Maze, EverySeedOpensATreeOfCorridorsAndStartsFacingAlongOne) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Maze maze(seed);
    const auto& tiles = maze.plan().tiles;
    EXPECT_EQ(std::count(tiles.begin(), tiles.end(), MazePlan::open), 36 + 35);
    EXPECT_EQ(maze.player().position, maze_start);
    maze.update({.walk = forwards}, 1);
    EXPECT_NEAR(length(maze.player().position - maze.centre_of(maze.plan().way[1])), 0, 1e-5f);
  }
}

TEST(Maze, RespawnRestoresPositionAndYawAndLevelsTheView) {
  Maze maze;
  const float yaw = maze.player().yaw;
  maze.update({.walk = forwards, .turn = {0.3f, 0.5f}}, 0.5f);
  ASSERT_GT(length(maze.player().position - maze_start), 1);
  ASSERT_EQ(maze.player().pitch, 0.5f);
  maze.respawn();
  EXPECT_EQ(maze.player().position, maze_start);
  EXPECT_EQ(maze.player().yaw, yaw);
  EXPECT_EQ(maze.player().pitch, 0);
}

TEST(Maze, TheExitLeadsToTheStartOfTheNextMaze) {
  Maze maze;
  const MazePlan first = maze.plan();
  for (const Cell room : first.way) {
    ASSERT_EQ(maze.seed(), 1337U);
    walk_to(maze, maze.centre_of(room));
  }
  EXPECT_EQ(maze.plan().tiles, Maze(1338).plan().tiles);
  EXPECT_NE(maze.plan().tiles, first.tiles);
  EXPECT_EQ(maze.player().position, maze_start);
}

TEST(Maze, TheFootprintStopsThirtyCentimetresFromBothWallsOfACorner) {
  Maze maze;
  walk_to(maze, {0, 0});
  EXPECT_FLOAT_EQ(maze.player().position.x, 2.3f);
  EXPECT_FLOAT_EQ(maze.player().position.y, 2.3f);
}

TEST(Maze, LookingUpOrDownChangesNeitherHeightNorSpeed) {
  for (const float pitch : {-3.f, 0.f, 1.f}) {
    Maze maze;
    maze.update({.walk = forwards, .turn = {0, pitch}}, 0.5f);
    EXPECT_EQ(maze.eye().y, 1.6f);
    EXPECT_NEAR(length(maze.player().position - maze_start), 2, 1e-5f);
  }
}

TEST(Maze, WalkingAslantIntoAWallKeepsThePartAlongIt) {
  Maze maze;
  const Vec2 along = Rotation2::by(maze.player().yaw) * forwards;
  maze.update({.turn = {radians(60), 0}}, 0);
  for (int tick = 0; tick < 60; ++tick) maze.update({.walk = forwards}, 1.f / 60);
  EXPECT_NEAR(dot(maze.player().position - maze_start, along), 4 * 0.5f, 1e-4f);
  EXPECT_NEAR(cross(along, maze.player().position - maze_start), 1 - 0.3f, 1e-4f);
}

TEST(Maze, ATwoSecondFrameDoesNotJumpAWall) {
  Maze maze;
  maze.update({.walk = {1, 0}}, 2);
  EXPECT_NEAR(length(maze.player().position - maze_start), 1 - 0.3f, 1e-5f);
}

TEST(Maze, NeitherTheFootprintNorTheNearPlaneEntersAWallAfterAnyFrame) {
  const samples::Camera3 camera = std::get<samples::View<3>>(create_sample("maze")->view()).camera;
  const float half_height = camera.near_plane * std::tan(radians(camera.vertical_view_degrees / 2));
  // The corners of the near plane of a 32:9 screen lie on this circle or within it, however the head is turned.
  const Circle2 near_corners = {length(Vec3{half_height * 32 / 9, half_height, camera.near_plane})};
  Maze maze;
  std::mt19937 random(1);
  for (int frame = 0; frame < 3000; ++frame) {
    const float turn = radians(static_cast<float>(random() % 360));
    maze.update({.walk = forwards, .turn = {turn, 0}}, frame % 2 == 0 ? 2 : 1.f / 60);
    ASSERT_TRUE(maze.world().fits(Maze::footprint, maze.player().position));
    ASSERT_TRUE(maze.world().fits(near_corners, {maze.eye().x, maze.eye().z}));
  }
}

TEST(Maze, AMoveLooksAtNoMoreCollidersInAMazeTenThousandTimesAsLarge) {
  const auto looks_in = [](const Maze& maze) {
    int looks = 0;
    const Filter counting = {.predicate = [&](ColliderId, std::uint64_t) { return ++looks > 0; }};
    EXPECT_TRUE(move_and_slide(maze.world(), Maze::footprint, maze_start, {-2, -1}, counting).blocked);
    return looks;
  };
  EXPECT_EQ(looks_in(Maze(1, 200)), looks_in(Maze(1, 2)));
}

TEST(Maze, TheRouteFindsTheExit) {
  const samples::Verdict verdict = play_route(*create_sample("maze"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::test
