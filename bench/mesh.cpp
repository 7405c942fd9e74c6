// What the mesh of a run costs to build, without the reading of its file, and to cast rays at.
#include <variant>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/world.hpp>

#include "corners.hpp"
#include "mesh_cost.hpp"
#include "program.hpp"
#include "rays.hpp"

int main(int argc, char** argv) {
  using namespace sidle;
  return bench::run_program(argc, argv, {"RUN.json"}, [](const bench::Arguments& arguments) {
    const auto run = std::get<cli::Run3>(cli::read_run(arguments[0]));
    const std::vector<Vec3> corners = bench::corners_of(bench::value_of(load_mesh(run.level)));

    const bench::Stopwatch stopwatch;
    const Mesh mesh = bench::value_of(Mesh::create({.vertices = corners}));
    bench::MeshCost{mesh.triangle_count(), stopwatch.seconds(), mesh.memory_bytes()}.print();

    World3 world;
    world.add({.shape = mesh});
    bench::time_rays(run, [&](Vec3 origin, Vec3 motion) {
      const std::optional<Hit3> hit = world.raycast(origin, motion);
      return hit ? hit->fraction : 1;
    });
  });
}
