// A user's mesh, read from its file and made ready to walk in.
#pragma once

#include <filesystem>

#include "level/level.hpp"
#include "level/spawn.hpp"
#include "sample.hpp"

namespace sidle::playground {

struct MeshLevel {
  samples::Prop<3> scenery = {};
  Site<3> site = {};
  MotorSettings motor = {};
  LevelFacts facts = {};
};

Result<MeshLevel> read_mesh(const std::filesystem::path& path, LevelOptions options);

}  // namespace sidle::playground
