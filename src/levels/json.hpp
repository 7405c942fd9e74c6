// JSON whose values know their place in the file, so that a wrong one refuses itself: "nodes[2].mesh: ...".
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace sidle::levels {

/// A value in a document, which it keeps alive; or the absence of one. Null counts as absent, and so do the members of
/// what is absent. Each getter refuses a value of another type, and an absent one unless it takes a fallback.
class Json {
 public:
  /// Refuses, by line and column, text that is malformed, too deeply nested or too full of values.
  static Json parse(std::string_view bytes);

  explicit operator bool() const;
  const std::string& place() const { return place_; }
  [[noreturn]] void refuse(const std::string& cause) const;

  bool is_object() const;
  bool is_array() const;

  Json operator[](std::string_view key) const;
  /// The names of an object's members, sorted; none if it is absent.
  std::vector<std::string> keys() const;
  /// The length of an array; 0 if it is absent.
  std::size_t size() const;
  Json item(std::size_t index) const;

  double number() const;
  /// A whole number from 0 to 2^32 - 1, so that products of two do not overflow.
  std::uint64_t whole() const;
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
  Json(std::shared_ptr<const nlohmann::json> value, std::string place);
  void expect(bool is_right, std::string_view expected) const;

  std::shared_ptr<const nlohmann::json> value_;
  std::string place_;
};

}  // namespace sidle::levels
