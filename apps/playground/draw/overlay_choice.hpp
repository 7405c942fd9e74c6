// Which overlays are on.
#pragma once

namespace sidle::playground {

struct Overlays {
  bool shapes = false;
  bool hidden = false;
  bool contacts = false;
  bool ground = false;
  bool path = false;
};

struct OverlaySwitch {
  const char* name;  ///< On the command line.
  const char* label;
  bool Overlays::*is_on;
};

inline constexpr OverlaySwitch overlay_switches[] = {{"shapes", "Shapes", &Overlays::shapes},
                                                     {"hidden", "Invisible and non-solid", &Overlays::hidden},
                                                     {"contacts", "Contacts and normals", &Overlays::contacts},
                                                     {"ground", "Ground state", &Overlays::ground},
                                                     {"path", "Path", &Overlays::path}};

}  // namespace sidle::playground
