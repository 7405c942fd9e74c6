// Writes the manual's pictures into a folder.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "pictures.hpp"

int main(int argc, char** argv) {
  using namespace sidle::drawing;
  if (argc != 2) {
    std::cerr << "usage: sidle_drawing FOLDER\n";
    return 2;
  }
  const std::map<std::string, Drawing> pictures = {
      {"overlap.svg", draw_overlap()},   {"time-of-impact.svg", draw_time_of_impact()},
      {"sliding.svg", draw_sliding()},   {"seams.svg", draw_seams()},
      {"slopes.svg", draw_slopes()},     {"steps.svg", draw_steps()},
      {"snapping.svg", draw_snapping()},
  };
  for (const auto& [name, drawing] : pictures) {
    const std::filesystem::path path = std::filesystem::path(argv[1]) / name;
    if (!(std::ofstream(path, std::ios::binary) << drawing.svg() << std::flush)) {
      std::cerr << "sidle_drawing: cannot write " << path.string() << "\n";
      return 1;
    }
  }
}
