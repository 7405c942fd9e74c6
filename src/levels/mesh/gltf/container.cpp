#include "levels/mesh/gltf/container.hpp"

#include <algorithm>
#include <array>

#include "levels/little_endian.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {
namespace {

constexpr std::string_view glb_magic = "glTF";
constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;
constexpr std::string_view json_chunk = "JSON";
constexpr std::string_view binary_chunk = {"BIN\0", 4};

constexpr std::array geometry_extensions = {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                            "KHR_meshopt_compression", "KHR_mesh_quantization",
                                            "EXT_mesh_gpu_instancing"};
// An extension's name gives its topic, so those that are yet to be written are known by these words too.
constexpr std::array harmless_topics = {
    "_texture",       "_material",           "_light",         "_image",      "_technique", "_shader",
    "_audio",         "_animation",          "_camera",        "_xmp",        "_metadata",  "_visibility",
    "_selectability", "_hoverability",       "_interactivity", "_features",   "_outline",   "_manifold",
    "_single_root",   "_gaussian_splatting", "MSFT_lod",       "MSFT_packing"};

std::string byte_name(std::size_t offset) { return "byte " + std::to_string(offset); }

std::string_view declared_part(std::string_view glb) {
  if (glb.size() < glb_header_bytes) throw Refusal(byte_name(glb.size()), "the file ends within the GLB header");
  const std::uint32_t version = little_endian(glb.substr(4, 4));
  if (version != 2) throw Refusal(byte_name(4), "this is GLB version " + std::to_string(version) + "; only 2 is read");
  const std::uint32_t length = little_endian(glb.substr(8, 4));
  if (length > glb.size()) {
    throw Refusal(byte_name(glb.size()),
                  "the file is cut short; its header gives " + std::to_string(length) + " bytes");
  }
  return glb.substr(0, length);
}

std::optional<std::string_view> find_chunk(std::string_view glb, std::string_view type) {
  for (std::size_t at = glb_header_bytes; at + chunk_header_bytes <= glb.size();) {
    const std::size_t start = at + chunk_header_bytes;
    const std::size_t length = little_endian(glb.substr(at, 4));
    if (length > glb.size() - start) throw Refusal(byte_name(at), "the chunk runs past the end of the file");
    if (glb.substr(at + 4, 4) == type) return glb.substr(start, length);
    at = start + length;
  }
  return std::nullopt;
}

Container open_glb(std::string_view bytes) {
  const std::string_view glb = declared_part(bytes);
  const std::optional<std::string_view> json = find_chunk(glb, json_chunk);
  if (!json) throw Refusal(byte_name(glb_header_bytes), "there is no JSON chunk");
  return {.root = within("JSON chunk", [&] { return Json::parse(*json); }), .binary = find_chunk(glb, binary_chunk)};
}

// A later minor version is read as 2.0, unless the file says that this would not do.
void check_version(const Json& asset) {
  const std::string_view version = asset["version"].text();
  if (version.substr(0, version.find('.')) != "2") {
    asset["version"].refuse("this is glTF " + in_quotes(version) + "; only 2 is read");
  }
  const std::string_view least = asset["minVersion"].text_or("2.0");
  if (least.starts_with("2.") && !least.starts_with("2.0")) {
    asset["minVersion"].refuse("the file needs a reader of glTF " + in_quotes(least) + "; export it as 2.0");
  }
}

void check_extension(const Json& required) {
  const std::string_view name = required.text();
  const auto is_topic = [&](std::string_view topic) { return name.find(topic) != std::string_view::npos; };
  if (std::find(geometry_extensions.begin(), geometry_extensions.end(), name) != geometry_extensions.end()) return;
  if (std::any_of(harmless_topics.begin(), harmless_topics.end(), is_topic)) return;
  required.refuse(in_quotes(name) + " is not supported, and may change the geometry");
}

}  // namespace

Container open_container(std::string_view bytes) {
  Container container = bytes.starts_with(glb_magic) ? open_glb(bytes) : Container{.root = Json::parse(bytes)};
  check_version(container.root["asset"]);
  const Json required = container.root["extensionsRequired"];
  for (std::size_t i = 0; i < required.size(); ++i) check_extension(required.item(i));
  return container;
}

}  // namespace sidle::levels::gltf
