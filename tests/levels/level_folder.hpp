// A temporary folder in which a test writes level files and loads them.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <array>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include <sidle/levels.hpp>

#include "levels/text.hpp"

namespace sidle {

/// Latin-1 text as UTF-16 with a byte order mark: little-endian, then big-endian.
inline std::array<std::string, 2> in_utf16(std::string_view text) {
  std::array<std::string, 2> files = {"\xFF\xFE", "\xFE\xFF"};
  for (const char letter : text) {
    files[0] += {letter, '\0'};
    files[1] += {'\0', letter};
  }
  return files;
}

inline void PrintTo(Vec3 v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ", " << v.z << ')'; }

class LevelFolder : public testing::Test {
 protected:
  void SetUp() override {
    do {
      folder_ = std::filesystem::temp_directory_path() / ("sidle-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(folder_));
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::filesystem::path path(std::string_view name) const { return folder_ / levels::path_from_utf8(name); }

  std::filesystem::path write(std::string_view name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

  static Mesh load(const std::filesystem::path& file, const MeshOptions& options = {}) {
    const Result<Mesh> mesh = load_mesh(file, options);
    EXPECT_TRUE(mesh) << mesh.error().message;
    return mesh ? *mesh : Mesh();
  }

  /// The place and cause of the error, which must begin with the file's name.
  static std::string refusal(const std::filesystem::path& file, const MeshOptions& options = {}) {
    const std::string message = load_mesh(file, options).error().message;
    const std::string name = levels::to_utf8(file) + ": ";
    EXPECT_THAT(message, testing::StartsWith(name));
    return message.substr(std::min(name.size(), message.size()));
  }

 private:
  std::filesystem::path folder_;
};

inline float area(const Mesh& mesh) {
  float sum = 0;
  for (const auto& [a, b, c] : mesh.triangles()) sum += length(cross(b - a, c - a)) / 2;
  return sum;
}

inline float area(const Result<Mesh>& mesh) {
  EXPECT_TRUE(mesh) << mesh.error().message;
  return mesh ? area(*mesh) : 0;
}

/// The area along each axis, where a triangle that is wound backwards counts against the others.
inline Vec3 facing_area(const Mesh& mesh) {
  Vec3 sum;
  for (const auto& [a, b, c] : mesh.triangles()) sum += cross(b - a, c - a) / 2;
  return sum;
}

inline std::vector<std::uint32_t> materials(const Mesh& mesh) {
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) numbers.push_back(mesh.material(i));
  return numbers;
}

}  // namespace sidle
