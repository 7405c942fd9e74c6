// A table with a folder of its own, in which a test saves levels and plays them.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "play/table.hpp"

namespace sidle::playground {

class PlaygroundLevel : public testing::Test {
 protected:
  void SetUp() override {
    folder = std::filesystem::path(testing::TempDir()) / ("sidle-playground-" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& text) {
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  void open(const std::string& name, const std::string& text, const LevelOptions& options = {}) {
    write(name, text);
    table.open_level(folder / name, options);
  }

  void save(const std::string& name, const std::string& text) {
    write(name, text);
    EXPECT_FALSE(table.reload_if_saved()) << "the editor may not be done yet";
    EXPECT_TRUE(table.reload_if_saved());
    EXPECT_FALSE(table.reload_if_saved());
  }

  void hold(const samples::Hands& hands, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) table.game()->tick(hands);
  }

  template <int D>
  Vec<D> hero() {
    return std::get<Stage<D>>(table.game()->stage()).view.hero.prop.body.position;
  }

  const LevelOptions& guessed() { return table.level()->facts().options; }

  std::filesystem::path folder;
  Table table;
};

}  // namespace sidle::playground
