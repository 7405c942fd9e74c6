// sidle_fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's arguments]
#include <array>
#include <cstdint>
#include <filesystem>
#include <span>

#include "folder.hpp"
#include "targets.hpp"

namespace sidle::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*read)(std::string_view input);
  std::vector<std::string> (*seeds)() = nullptr;
};

// The content tells the kinds of map apart, so those targets differ in their seeds and words alone.
constexpr std::array<Target, 10> targets = {{{"obj", read_obj},
                                             {"gltf", read_gltf},
                                             {"tiled", read_map},
                                             {"ldtk", read_map},
                                             {"plain", read_map},
                                             {"world", read_world},
                                             {"run", read_run},
                                             {"snapshot2", read_snapshot<2>, snapshot_seeds<2>},
                                             {"snapshot3", read_snapshot<3>, snapshot_seeds<3>},
                                             {"state", read_state, state_seeds}}};

const Target* chosen = nullptr;

// libFuzzer passes over what begins with two dashes.
std::string_view option(std::span<char* const> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

void start(std::span<char* const> arguments) {
  for (const Target& target : targets) {
    if (target.name == option(arguments, "--target=")) chosen = &target;
  }
  if (chosen == nullptr) {
    std::fputs("sidle_fuzz: give --target=NAME, with a name from `./dev fuzz --help`\n", stderr);
    std::exit(2);
  }
  const std::filesystem::path folder = option(arguments, "--seeds=");
  if (folder.empty() || chosen->seeds == nullptr) return;
  int number = 0;
  for (const std::string& seed : chosen->seeds()) write_file(folder / ("seed-" + std::to_string(++number)), seed);
}

}  // namespace
}  // namespace sidle::fuzz

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's declarations
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  sidle::fuzz::start({*argv, static_cast<std::size_t>(*argc)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  sidle::fuzz::chosen->read({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
