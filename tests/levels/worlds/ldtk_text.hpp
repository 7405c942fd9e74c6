// LDtk projects from pictures of their rooms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <sidle/map_world.hpp>

namespace sidle {

/// In cells of 16: `#` is a wall, `H` a ladder, `~` water and `-` a platform.
using Picture = std::vector<std::string>;

struct RoomText {
  std::string name = "Room";
  int x = 0;
  int y = 0;
  Picture rows = {"#"};
  int depth = 0;
  std::string entities = {};

  /// Its members, but for its layers.
  std::string header() const {
    return R"("identifier":")" + name + R"(","iid":"id-)" + name + R"(","worldX":)" + std::to_string(x) +
           R"(,"worldY":)" + std::to_string(y) + R"(,"worldDepth":)" + std::to_string(depth) + R"(,"pxWid":)" +
           std::to_string(16 * rows[0].size()) + R"(,"pxHei":)" + std::to_string(16 * rows.size());
  }

  std::string json() const {
    std::string cells;
    for (const std::string& row : rows) {
      for (const char cell : row) cells += ',' + std::to_string(std::string_view(".#H~-").find(cell));
    }
    return '{' + header() + R"(,"layerInstances":[{"__identifier":"Things","__type":"Entities","__gridSize":16,)" +
           R"("entityInstances":[)" + entities + R"(]},{"__identifier":"Cells","__type":"IntGrid","__gridSize":16,)" +
           R"("layerDefUid":1,"__cWid":)" + std::to_string(rows[0].size()) + R"(,"__cHei":)" +
           std::to_string(rows.size()) + R"(,"intGridCsv":[)" + cells.substr(1) + "]}]}";
  }
};

/// The member "levels".
inline std::string levels_text(const std::vector<RoomText>& rooms) {
  std::string text;
  for (const RoomText& room : rooms) text += (text.empty() ? "" : ",\n") + room.json();
  return R"("levels":[)" + text + ']';
}

inline std::string project_text(const std::string& members) {
  return R"({"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"},)"
         R"({"value":2,"identifier":"ladder"},{"value":3,"identifier":"water"},{"value":4,"identifier":"one_way"}]}]},)" +
         members + '}';
}

/// It never touches the disk.
inline Result<MapWorld> world_of_rooms(const std::vector<RoomText>& rooms) {
  return load_world("rooms.ldtk",
                    {.read_file = [text = project_text(levels_text(rooms))](const std::string&) { return text; }});
}

}  // namespace sidle
