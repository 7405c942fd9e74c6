// Plays a run with more characters, in one mesh that holds several copies of its level side by side.
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <sidle/levels.hpp>

#include "corners.hpp"
#include "play.hpp"
#include "program.hpp"
#include "support/dice.hpp"

namespace {

using namespace sidle;

/// In two rows.
std::vector<Vec3> copies_of(const Mesh& level, std::size_t copies) {
  const std::vector<Vec3> original = bench::corners_of(level);
  const Vec3 size = level.bounds().max - level.bounds().min;
  std::vector<Vec3> corners;
  corners.reserve(copies * original.size());
  for (std::size_t copy = 0; copy < copies; ++copy) {
    const std::size_t column = copy / 2;
    const Vec3 offset = {size.x * static_cast<float>(column), 0, size.z * static_cast<float>(copy % 2)};
    for (const Vec3 corner : original) corners.push_back(corner + offset);
  }
  return corners;
}

/// Free spots just above floors, in no order, as the crowd runs have them.
std::vector<Vec3> spawns_on(const std::vector<Vec3>& corners, const Mesh& level, const Shape3& body,
                            std::size_t count) {
  constexpr float least_facing_up = 0.8f;
  constexpr Vec3 lift = {0, 1.1f, 0};
  constexpr std::size_t tries_for_each = 50;
  World3 world;
  world.add({.shape = level});
  test::Dice dice(1);
  std::vector<Vec3> spawns;
  for (std::size_t tries = 0; spawns.size() < count; ++tries) {
    if (corners.empty() || tries > count * tries_for_each) throw std::runtime_error("the level has too little floor");
    const Vec3* corner = &corners[3 * dice.below(level.triangle_count())];
    const Vec3 spot = (corner[0] + corner[1] + corner[2]) / 3 + lift;
    const Vec3 normal = normalized(cross(corner[1] - corner[0], corner[2] - corner[0]));
    if (normal.y > least_facing_up && world.fits(body, spot)) spawns.push_back(spot);
  }
  return spawns;
}

/// The run's inputs, dealt out again and again to `count` characters.
std::vector<cli::InputRow<3>> inputs_for(const cli::Run3& run, std::size_t count) {
  std::vector<cli::InputRow<3>> rows;
  for (cli::InputRow<3> row : run.inputs) {
    for (; row.character < count; row.character += static_cast<std::uint32_t>(run.spawns.size())) rows.push_back(row);
  }
  return rows;
}

}  // namespace

int main(int argc, char** argv) {
  const bench::Arguments names = {"RUN.json", "COPIES", "CHARACTERS", "TICKS"};
  return bench::run_program(argc, argv, names, [](const bench::Arguments& arguments) {
    auto run = std::get<cli::Run3>(cli::read_run(arguments[0]));
    const std::vector<Vec3> corners = copies_of(bench::value_of(load_mesh(run.level)), std::stoul(arguments[1]));
    const Mesh level = bench::value_of(Mesh::create({.vertices = corners}));
    const std::size_t characters = std::stoul(arguments[2]);
    run.ticks = static_cast<std::uint32_t>(std::stoul(arguments[3]));
    run.inputs = inputs_for(run, characters);
    run.spawns = spawns_on(corners, level, run.character.shape, characters);
    bench::play_in<3>(run, {{.shape = level}});
  });
}
