// The playground's frames: events in, ticks, and a picture out.
#pragma once

#include <filesystem>
#include <optional>

#include "draw/overlay_choice.hpp"
#include "play/table.hpp"

namespace sidle::playground {

struct Options {
  int width = 1280;
  int height = 720;
  Overlays overlays = {};
  bool is_third_person = false;
  bool has_crowd = false;
  bool is_paused = false;
  bool is_smoke_test = false;
  std::optional<int> route_ticks = {};  ///< Cuts the smoke test short, with no verdict.
  std::filesystem::path screenshot = {};
};

/// Opens the window, and plays until the user quits or the route is over. Returns false if the smoke test fails, and
/// throws if there can be no window or no screenshot.
bool play(Table& table, const Options& options);

}  // namespace sidle::playground
