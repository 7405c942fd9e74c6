#include "levels/mesh/gltf/buffers.hpp"

#include "levels/mesh/gltf/meshopt.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {
namespace {

Json meshopt_extension(const Json& view) {
  const Json extensions = view["extensions"];
  return extensions[extensions["EXT_meshopt_compression"] ? "EXT_meshopt_compression" : "KHR_meshopt_compression"];
}

}  // namespace

Buffers::View Buffers::stored_view(const Json& reference) {
  const Json views = container_.root["bufferViews"];
  const Json view = views.item(reference.index_into(views));
  const Json meshopt = meshopt_extension(view);
  return {.bytes = slice(meshopt ? meshopt : view),
          .stride = view["byteStride"].whole_or(0),
          .is_packed = static_cast<bool>(meshopt)};
}

Buffers::View Buffers::view(const Json& reference, DataBudget& budget) {
  const View stored = stored_view(reference);
  if (!stored.is_packed) return stored;
  const auto index = static_cast<std::size_t>(reference.whole());
  if (!unpacked_views_.contains(index)) {
    unpacked_views_[index] = unpack(container_.root["bufferViews"].item(index), stored.bytes, budget);
  }
  return {.bytes = unpacked_views_[index], .stride = stored.stride};
}

// The view itself may point to a plain copy, for readers that cannot unpack it.
std::string_view Buffers::unpack(const Json& view, std::string_view packed, DataBudget& budget) {
  try {
    return decoded_.emplace_back(decode_meshopt(meshopt_extension(view), packed, budget));
  } catch (const Refusal&) {
    const Json buffers = container_.root["buffers"];
    const std::size_t fallback = view["buffer"].index_into(buffers);
    if (!buffers.item(fallback)["uri"] && !is_binary_chunk(fallback)) throw;
    return slice(view);
  }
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

bool Buffers::is_binary_chunk(std::size_t buffer) const {
  return buffer == 0 && container_.binary && !container_.root["buffers"].item(0)["uri"];
}

std::string_view Buffers::buffer(const Json& reference) {
  const Json buffers = container_.root["buffers"];
  const std::size_t index = reference.index_into(buffers);
  if (is_binary_chunk(index)) return container_.binary.value_or("");
  if (!loaded_buffers_.contains(index)) loaded_buffers_[index] = load(buffers.item(index)["uri"]);
  return loaded_buffers_[index];
}

std::string_view Buffers::load(const Json& uri) {
  const std::string_view text = uri.text();
  std::optional<std::string> data = within(uri.place(), [&] { return embedded_data(text); });
  if (data) return decoded_.emplace_back(*std::move(data));
  return within(uri.place() + ": " + in_quotes(text), [&] { return load_file(allowed_file(text, source_)); });
}

std::string_view Buffers::load_file(const std::filesystem::path& path) {
  if (!files_.contains(path)) files_[path] = source_.files.read(path, file_bytes_);
  return files_[path];
}

}  // namespace sidle::levels::gltf
