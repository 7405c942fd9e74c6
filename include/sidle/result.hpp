/// @file
/// How bad data is reported.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace sidle {

/// Why data was refused.
struct Error {
  std::string message = {};  ///< One line that names the file, the place and the cause.
};

/// A value, or the error that took its place. Test it before use, as with `std::optional`.
template <class T>
class [[nodiscard]] Result {
 public:
  /// A success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure.
  Result(Error error) : error_(std::move(error)) {}

  /// Whether there is a value.
  explicit operator bool() const { return value_.has_value(); }

  /// The value, which must be there.
  const T& operator*() const& { return *value_; }
  /// The same, to change it.
  T& operator*() & { return *value_; }
  /// The same, to move it out.
  T&& operator*() && { return *std::move(value_); }
  /// A member of the value, which must be there.
  const T* operator->() const { return &*value_; }
  /// The same, to change it.
  T* operator->() { return &*value_; }

  /// The error; its message is empty where there is a value.
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace sidle
