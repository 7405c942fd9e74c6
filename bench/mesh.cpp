// What the mesh of a level costs, without the reading of its file.
#include <cstdio>
#include <vector>

#include <sidle/levels.hpp>

#include "mesh_cost.hpp"
#include "stopwatch.hpp"

int main(int argc, char** argv) {
  using namespace sidle;
  const Result<Mesh> level = argc == 2 ? load_mesh(argv[1]) : Error{"usage: sidle_bench_mesh LEVEL"};
  if (!level) {
    std::fprintf(stderr, "%s\n", level.error().message.c_str());
    return 1;
  }
  std::vector<Vec3> corners;
  for (const Triangle& triangle : level->triangles()) corners.insert(corners.end(), triangle.begin(), triangle.end());

  const bench::Stopwatch stopwatch;
  const Mesh mesh = *Mesh::create({.vertices = corners});
  bench::MeshCost{mesh.triangle_count(), stopwatch.seconds(), mesh.memory_bytes()}.print();
}
