// The bytes behind buffer views.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>

#include "levels/mesh/gltf/container.hpp"
#include "levels/mesh/gltf/data_budget.hpp"

namespace sidle::levels::gltf {

/// Loads and unpacks on first use, so a buffer that holds only images or animations need not exist.
class Buffers {
 public:
  struct View {
    std::string_view bytes = {};  ///< Valid while the `Buffers` live.
    std::uint64_t stride = 0;     ///< 0 if the elements lie end to end.
  };

  Buffers(Container container, std::filesystem::path path, DataBudget& budget)
      : container_(std::move(container)), path_(std::move(path)), budget_(budget) {}

  /// The view whose index is `reference`.
  View view(const Json& reference);

 private:
  std::string_view slice(const Json& range);
  std::string_view buffer(const Json& reference);
  std::string_view load(const Json& uri);
  std::string_view load_file(const std::filesystem::path& path);

  Container container_;
  std::filesystem::path path_;
  DataBudget& budget_;
  std::deque<std::string> embedded_;
  std::map<std::filesystem::path, std::string> files_;  // each once, however many buffers name it
  std::map<std::size_t, std::string_view> loaded_buffers_;
  std::map<std::size_t, std::string> unpacked_views_;
};

}  // namespace sidle::levels::gltf
