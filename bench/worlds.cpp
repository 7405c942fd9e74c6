// What a world costs to load and to keep, beside the parse of its files; and what a move in it costs.
#include <malloc.h>

#include <cstdio>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <sidle/map_scene.hpp>
#include <sidle/map_world.hpp>

#include "program.hpp"
#include "stopwatch.hpp"

namespace {

using namespace sidle;

std::string bytes_of(const std::filesystem::path& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// Only to a tree, so the cells of a TMX file stay text.
void parse(const std::filesystem::path& path) {
  const std::string bytes = bytes_of(path);
  const bool is_parsed = bytes.starts_with('<')
                             ? static_cast<bool>(pugi::xml_document().load_buffer(bytes.data(), bytes.size()))
                             : nlohmann::json::parse(bytes).is_object();
  if (!is_parsed) throw std::runtime_error(path.string() + " cannot be parsed");
}

void parse_all(const std::filesystem::path& folder) {
  const bench::Stopwatch stopwatch;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) parse(entry.path());
  }
  std::printf("{\"ms\":%.3f}\n", 1e3 * stopwatch.seconds());
}

void load_each_map(const std::filesystem::path& path) {
  const MapWorld world = bench::value_of(load_world(path));
  const bench::Stopwatch stopwatch;
  for (const std::filesystem::path& file : world.files().subspan(1)) bench::value_of(load_map(file));
  std::printf("{\"ms\":%.3f}\n", 1e3 * stopwatch.seconds());
}

void load_all(const std::filesystem::path& path, const MapOptions& options) {
  const double before = heap_megabytes();
  const bench::Stopwatch stopwatch;
  const MapWorld world = bench::value_of(load_world(path, options));
  const double listed = heap_megabytes() - before;
  std::vector<Map> maps;
  for (std::size_t i = 0; i < world.levels().size(); ++i) maps.push_back(bench::value_of(world.load(i)));
  const double milliseconds = 1e3 * stopwatch.seconds();
  const double loaded = heap_megabytes() - before;
  maps = std::vector<Map>();
  std::printf("{\"ms\":%.3f,\"listed_mb\":%.3f,\"loaded_mb\":%.3f,\"dropped_mb\":%.3f}\n", milliseconds, listed, loaded,
              heap_megabytes() - before);
}

// Walkers run to and fro. They start in the middle level, whose doors are open unless the world is that level alone.
void walk(const std::filesystem::path& path, float gravity) {
  constexpr std::size_t walkers = 100;
  constexpr int ticks = 3000;
  const MapWorld world = bench::value_of(load_world(path, {.solid_outside = path.extension() != ".world"}));
  const Bounds2 room = world.levels()[world.levels().size() / 2].bounds;
  Scene2 scene;
  for (std::size_t i = 0; i < world.levels().size(); ++i) add_map(scene, bench::value_of(world.load(i)));
  std::vector<CharacterId> ids;
  for (std::size_t i = 0; i < walkers; ++i) {
    const Vec2 start = {room.min.x + 40 + 4 * static_cast<float>(i), room.max.y - 32};
    ids.push_back(scene.add_character({.shape = Box2{{10, 14}}, .gravity = gravity, .layer = 2, .mask = 1}, start));
  }
  std::minstd_rand random;
  const auto speed = [&] { return static_cast<float>(random() % 241) - 120; };
  const bench::Stopwatch stopwatch;
  for (int tick = 0; tick < ticks; ++tick) {
    for (auto i = static_cast<std::size_t>(tick % 50); i < walkers; i += 50) {
      scene.set_input(ids[i], {.move = Vec2{speed(), speed()}});
    }
    scene.tick(1.f / 60);
  }
  std::printf("{\"ns_per_move\":%.2f}\n", 1e9 * stopwatch.seconds() / ticks / walkers);
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run_program(argc, argv, {"parse|maps|load|read|float|walk", "FILE"},
                            [](const bench::Arguments& arguments) {
                              const std::filesystem::path path = arguments[1];
                              if (arguments[0] == "parse") parse_all(path.parent_path());
                              if (arguments[0] == "maps") load_each_map(path);
                              if (arguments[0] == "load") load_all(path, {});
                              if (arguments[0] == "read") load_all(path, {.read_file = bytes_of});
                              if (arguments[0] == "float") walk(path, 0);
                              if (arguments[0] == "walk") walk(path, 900);
                            });
}
