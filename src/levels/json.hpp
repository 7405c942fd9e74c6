// JSON whose values know their place in the file, so that a wrong one refuses itself: "nodes[2].mesh: ...".
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sidle::levels {

struct JsonTree;

/// What a document must keep to. The defaults are those of level files.
struct JsonRules {
  int max_nesting = 256;
  std::size_t max_values = 32'000'000;
  /// Refuses a name that an object has twice. Otherwise the later value counts.
  bool unique_names = false;
  /// The most items of some arrays in the outermost object, by name. Reading stops at the first one too many.
  std::map<std::string, std::size_t> max_lengths = {};
};

/// Where a value that is parsed by itself stands in its file.
struct JsonOrigin {
  std::string place = {};
  std::size_t line = 1;
};

/// Both ends are allowed.
struct NumberRange {
  double least = 0;
  double most = 0;
};

/// A value in a document, which it keeps alive; or the absence of one. Null counts as absent, and so do the members of
/// what is absent. Each getter refuses a value of another type, and an absent one unless it takes a fallback.
class Json {
 public:
  /// Refuses what is not JSON in UTF-8, or breaks the rules.
  static Json parse(std::string_view bytes, const JsonRules& rules = {}, const JsonOrigin& origin = {});

  explicit operator bool() const;
  /// It is worked out when asked for, so ask only in order to refuse.
  std::string place() const;
  [[noreturn]] void refuse(const std::string& cause) const;
  /// Unless `is_right`, refuses with what was expected and what was found.
  void expect(bool is_right, std::string_view expected) const;
  /// Refuses all but an object whose members have these names, and suggests the nearest.
  void allow_only(std::initializer_list<std::string_view> names) const;

  bool is_object() const;
  bool is_array() const;

  Json operator[](std::string_view key) const;
  /// The names of an object's members, sorted; none if it is absent.
  std::vector<std::string> keys() const;
  /// The length of an array; 0 if it is absent.
  std::size_t size() const;
  Json item(std::size_t index) const;

  double number() const;
  double number(NumberRange range) const;
  /// A whole number from 0 to 2^32 - 1, so that products of two do not overflow.
  std::uint64_t whole() const;
  /// The range lies within that.
  std::uint32_t whole(NumberRange range) const;
  std::uint64_t whole_or(std::uint64_t fallback) const { return *this ? whole() : fallback; }
  /// A whole number that is below the length of `array`.
  std::size_t index_into(const Json& array) const;
  std::string_view text() const;
  std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }
  bool flag_or(bool fallback) const;
  /// A string as it is, and any other value as JSON; empty if it is absent.
  std::string as_text() const;
  /// An array of whole numbers of 32 bits. A negative one stands for its bits.
  std::vector<std::uint32_t> words() const;

 private:
  static constexpr std::uint32_t absent = 0xFFFF'FFFF;

  Json(std::shared_ptr<const JsonTree> tree, std::uint32_t node) : tree_(std::move(tree)), node_(node) {}
  /// The value that this one lacks.
  Json lacking(std::string_view step) const;
  bool is_within(NumberRange range) const;

  std::shared_ptr<const JsonTree> tree_;
  std::uint32_t node_;
  // If the node is absent: the last one on the way to it, and the rest of that way.
  std::uint32_t last_node_ = 0;
  std::string last_steps_;
};

}  // namespace sidle::levels
