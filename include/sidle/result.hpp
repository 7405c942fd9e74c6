// How bad data is reported.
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
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }

  const T& operator*() const& { return *value_; }
  T& operator*() & { return *value_; }
  T&& operator*() && { return *std::move(value_); }
  const T* operator->() const { return &*value_; }
  T* operator->() { return &*value_; }

  /// The error; its message is empty where there is a value.
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace sidle
