#include "levels/mesh/gltf/buffers.hpp"

#include <charconv>

#include "levels/base64.hpp"
#include "levels/file.hpp"
#include "levels/mesh/gltf/meshopt.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {
namespace {

// Exporters that do not escape leave a bare "%" in names, so one that starts no escape stands for itself.
std::string percent_decoded(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[0] == '%' && uri.size() >= 3 && std::from_chars(&uri[1], &uri[1] + 2, byte, 16).ptr == &uri[1] + 2;
    text += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return text;
}

std::string decode_data_uri(std::string_view uri) {
  constexpr std::string_view mark = ";base64,";
  const std::size_t start = uri.find(mark);
  if (start == std::string_view::npos) throw Refusal("embedded data must be base64");
  return decode_base64(uri.substr(start + mark.size()));
}

Json meshopt_extension(const Json& view) {
  const Json extensions = view["extensions"];
  return extensions[extensions["EXT_meshopt_compression"] ? "EXT_meshopt_compression" : "KHR_meshopt_compression"];
}

}  // namespace

Buffers::View Buffers::view(const Json& reference) {
  const Json views = container_.root["bufferViews"];
  const std::size_t index = reference.index_into(views);
  const Json view = views.item(index);
  const std::uint64_t stride = view["byteStride"].whole_or(0);
  const Json meshopt = meshopt_extension(view);
  if (!meshopt) return {.bytes = slice(view), .stride = stride};
  if (!unpacked_views_.contains(index)) unpacked_views_[index] = decode_meshopt(meshopt, slice(meshopt), budget_);
  return {.bytes = unpacked_views_[index], .stride = stride};
}

std::string_view Buffers::slice(const Json& range) {
  const std::uint64_t offset = range["byteOffset"].whole_or(0);
  const std::uint64_t length = range["byteLength"].whole();
  const std::string_view bytes = buffer(range["buffer"]);
  if (offset + length > bytes.size()) {
    range.refuse("it ends at byte " + std::to_string(offset + length) + " of a buffer that has " +
                 std::to_string(bytes.size()));
  }
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

std::string_view Buffers::buffer(const Json& reference) {
  const Json buffers = container_.root["buffers"];
  const std::size_t index = reference.index_into(buffers);
  const Json uri = buffers.item(index)["uri"];
  if (!uri && index == 0 && container_.binary) return *container_.binary;
  if (!loaded_buffers_.contains(index)) loaded_buffers_[index] = load(uri);
  return loaded_buffers_[index];
}

std::string_view Buffers::load(const Json& uri) {
  const std::string_view text = uri.text();
  if (text.starts_with("data:"))
    return embedded_.emplace_back(within(uri.place(), [&] { return decode_data_uri(text); }));
  return within(uri.place() + ": " + in_quotes(text),
                [&] { return load_file(referenced_file(path_, percent_decoded(text))); });
}

std::string_view Buffers::load_file(const std::filesystem::path& path) {
  const std::filesystem::path identity = identity_of(path);
  if (const auto found = files_.find(identity); found != files_.end()) return found->second;
  const std::size_t size = size_of_ordinary_file(path);
  if (identity != identity_of(path_)) budget_.earn(size);
  budget_.take(size);
  return files_[identity] = read_file(path);
}

}  // namespace sidle::levels::gltf
