// Writes small glTF files.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "levels/level_folder.hpp"

namespace sidle {

enum ComponentType { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Starts as one node whose mesh is the triangle (0, 0, 0), (2, 0, 0), (0, 3, 0), in view 0 and accessor 0.
class Gltf : public LevelFolder {
 protected:
  Gltf() { add_floats({0, 0, 0, 2, 0, 0, 0, 3, 0}); }

  /// Sets a member of the document to this JSON.
  void set(const std::string& key, const std::string& json) { members_[key] = json; }
  void set_primitive(const std::string& members) { set("meshes", R"([{"primitives": [{)" + members + "}]}]"); }

  /// Returns the members that say where in buffer 0 the bytes lie.
  std::string add_bytes(const std::string& bytes) {
    const std::size_t offset = binary_.size();
    binary_ += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
    return R"("buffer": 0, "byteOffset": )" + std::to_string(offset) + R"(, "byteLength": )" +
           std::to_string(bytes.size());
  }

  /// Views and accessors are numbered in the order of the calls.
  void add_view(const std::string& members) { append("bufferViews", members); }
  void add_accessor(ComponentType component, const std::string& type, std::size_t count, const std::string& more = "") {
    append("accessors", R"("componentType": )" + std::to_string(component) + R"(, "type": ")" + type +
                            R"(", "count": )" + std::to_string(count) + (more.empty() ? "" : ", " + more));
  }

  /// Adds a view and an accessor of all of it.
  template <class Number>
  void add_array(ComponentType component, const std::string& type, const std::vector<Number>& numbers) {
    const std::size_t width = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : std::stoul(type.substr(3)));
    add_accessor(component, type, numbers.size() / width,
                 R"("bufferView": )" + std::to_string(lengths_["bufferViews"]));
    add_view(add_bytes(bytes_of(numbers)));
  }
  void add_floats(const std::vector<float>& numbers, const std::string& type = "VEC3") {
    add_array(float32, type, numbers);
  }

  const std::string& binary() const { return binary_; }

  std::string json() const {
    std::string text;
    for (const auto& [key, value] : members_)
      text.append(text.empty() ? "{\"" : ",\n\"").append(key + "\": ").append(value);
    return text + '}';
  }

  std::string glb() const {
    const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
    std::string text = json();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks = word(text.size()) + "JSON" + text + word(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  Mesh read(const MeshOptions& options = {}) const { return load(write("a.glb", glb()), options); }
  std::string fault() const { return refusal(write("a.glb", glb())); }

 private:
  void append(const std::string& key, const std::string& members) {
    std::string& array = members_[key];
    array = (lengths_[key]++ == 0 ? "[{" : array.substr(0, array.size() - 1) + ", {") + members + "}]";
  }

  std::map<std::string, std::string> members_ = {{"asset", R"({"version": "2.0"})"},
                                                 {"buffers", "[{}]"},
                                                 {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])"},
                                                 {"nodes", R"([{"mesh": 0}])"},
                                                 {"scenes", R"([{"nodes": [0]}])"}};
  std::map<std::string, std::size_t> lengths_;
  std::string binary_;
};

}  // namespace sidle
