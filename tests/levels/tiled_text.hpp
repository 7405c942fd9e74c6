// The text of small Tiled maps.
#pragma once

#include <string>

#include <sidle/vec.hpp>

namespace sidle::tiled_text {

inline const std::string plain_tileset = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"/>)";
inline constexpr Vec2 up = {0, -1};

// Of 3 by 2 cells.
inline std::string tmx(const std::string& content, const std::string& tileset = plain_tileset,
                       const std::string& more = "") {
  return R"(<map width="3" height="2" tilewidth="16" tileheight="16" )" + more + ">\n" + tileset + '\n' + content +
         "</map>";
}

inline std::string tmj(const std::string& layers, const std::string& tileset = R"({"firstgid": 1})") {
  return R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [)" + tileset +
         R"(], "layers": [)" + layers + "]}";
}

inline std::string layer_of(const std::string& name, const std::string& content) {
  return R"(<layer width="3" height="2" name=")" + name + "\">" + content + "</layer>";
}

inline std::string csv(const std::string& cells) { return R"(<data encoding="csv">)" + cells + "</data>"; }
inline std::string layer(const std::string& name, const std::string& cells = "1,0,0,0,0,0") {
  return layer_of(name, csv(cells));
}
inline std::string objects(const std::string& name, const std::string& content) {
  return "<objectgroup name=\"" + name + "\">" + content + "</objectgroup>";
}
inline std::string property(const std::string& name, const std::string& value = "true") {
  return "<properties><property name=\"" + name + "\" value=\"" + value + "\"/></properties>";
}
inline std::string tile(int id, const std::string& content) {
  return "<tile id=\"" + std::to_string(id) + "\">" + content + "</tile>";
}
inline std::string tileset(const std::string& content, const std::string& more = R"(tilewidth="16" tileheight="16")") {
  return R"(<tileset firstgid="1" )" + more + '>' + content + "</tileset>";
}
inline const std::string corner_shape = objects("", R"(<object x="0" y="0" width="4" height="2"/>)");

}  // namespace sidle::tiled_text
