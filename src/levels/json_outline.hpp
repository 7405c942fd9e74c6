// A JSON document without its bulk, which can be parsed later, part by part.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "levels/json.hpp"

namespace sidle::levels {

/// A stretch of a file's bytes.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t size = 0;
  std::size_t line = 1;  ///< On which it begins.

  std::string_view in(std::string_view bytes) const { return bytes.substr(begin, size); }
};

/// An array or an object that was skipped, and the object whose member it is.
struct SkippedJson {
  TextSpan value = {};
  TextSpan owner = {};
};

class JsonOutline {
 public:
  /// The outermost object's members have depth 1.
  using Skips = bool (*)(std::string_view name, std::size_t depth);

  /// Of the arrays and objects in the members that it `skips`, it reads only the brackets.
  JsonOutline(std::string_view bytes, Skips skips);

  const Json& root() const { return root_; }
  /// What stood in a member that was to be skipped; null if that was no array or object.
  const SkippedJson* skipped(const Json& member) const;

 private:
  std::vector<SkippedJson> skipped_;
  Json root_;
};

}  // namespace sidle::levels
