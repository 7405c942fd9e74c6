// Typed arrays within buffer views.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "levels/mesh/gltf/buffers.hpp"

namespace sidle::levels::gltf {

/// Each call takes the JSON value that holds an accessor's index. An accessor is decoded once, however many use it, and
/// its span is valid while the `Accessors` live.
class Accessors {
 public:
  Accessors(const Json& root, Buffers& buffers, DataBudget& budget)
      : accessors_(root["accessors"]), buffers_(buffers), budget_(budget) {}

  Json find(const Json& reference) const { return accessors_.item(reference.index_into(accessors_)); }
  /// The number of elements that it declares; nothing is decoded.
  std::uint64_t count(const Json& reference) const { return find(reference)["count"].whole(); }

  /// `width` finite numbers for each element; 16 for a matrix.
  std::span<const float> vectors(const Json& reference, std::size_t width);
  std::span<const std::uint32_t> indices(const Json& reference);

 private:
  Json accessors_;
  Buffers& buffers_;
  DataBudget& budget_;
  std::map<std::size_t, std::vector<float>> vectors_;
  std::map<std::size_t, std::vector<std::uint32_t>> indices_;
};

}  // namespace sidle::levels::gltf
