// The bytes behind buffer views.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>

#include "levels/mesh/gltf/container.hpp"
#include "levels/mesh/gltf/data_budget.hpp"
#include "levels/mesh/gltf/uri.hpp"

namespace sidle::levels::gltf {

/// Loads and unpacks on first use, so a buffer that holds only images or animations need not exist.
class Buffers {
 public:
  struct View {
    std::string_view bytes = {};  ///< Valid while the `Buffers` live.
    std::uint64_t stride = 0;     ///< 0 if the elements lie end to end.
    bool is_packed = false;       ///< With meshopt.
  };

  Buffers(Container container, Source source) : container_(std::move(container)), source_(std::move(source)) {}

  /// The view whose index is `reference`, as the file stores it.
  View stored_view(const Json& reference);
  /// The same, unpacked.
  View view(const Json& reference, DataBudget& budget);

 private:
  static constexpr std::uint64_t most_file_bytes = std::uint64_t{1} << 31U;

  std::string_view unpack(const Json& view, std::string_view packed, DataBudget& budget);
  std::string_view slice(const Json& range);
  bool is_binary_chunk(std::size_t buffer) const;
  std::string_view buffer(const Json& reference);
  std::string_view load(const Json& uri);
  std::string_view load_file(const std::filesystem::path& path);

  Container container_;
  Source source_;
  Budget file_bytes_ = {"the buffer files have more", most_file_bytes, " bytes"};
  std::deque<std::string> decoded_;
  std::map<std::filesystem::path, std::string> files_;  // each once, however many buffers name it
  std::map<std::size_t, std::string_view> loaded_buffers_;
  std::map<std::size_t, std::string_view> unpacked_views_;
};

}  // namespace sidle::levels::gltf
