// A JSON value that knows its place, so that every complaint can name it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace sidle::cli {

/// Both ends are allowed.
struct Range {
  double least = 0;
  double most = 0;
};

/// Each call throws a `Failure` if the value is not what it asks for. The file and the document must outlive it.
class Field {
 public:
  Field(const std::filesystem::path& file, const nlohmann::json& document) : file_(&file), value_(&document) {}

  /// Refuses a member of any other name, and suggests the nearest.
  void allow_only(std::initializer_list<std::string_view> names) const;
  Field member(std::string_view name) const;
  std::optional<Field> optional_member(std::string_view name) const;

  /// The length of a list.
  std::size_t size() const;
  Field element(std::size_t index) const;

  double number(Range range) const;
  std::uint32_t whole_number(Range range) const;
  bool boolean() const;
  std::string text() const;

  [[noreturn]] void refuse(const std::string& cause) const;
  /// Says what the value must be, and what it is.
  [[noreturn]] void demand(const std::string& wanted) const;

 private:
  Field child(const nlohmann::json& value, const std::string& step) const;
  Field named_child(const nlohmann::json& value, std::string_view name) const;
  void demand_object() const;
  bool is_within(Range range) const;

  const std::filesystem::path* file_;
  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace sidle::cli
