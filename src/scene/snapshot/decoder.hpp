// Reading what an `Encoder` wrote, from bytes that cannot be trusted.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "scene/snapshot/encoder.hpp"
#include "scene/snapshot/framing.hpp"

namespace sidle::detail {

/// It keeps the first fault, and from then on reads zeros. Lists grow item by item, so a false count costs nothing.
class Decoder {
 public:
  explicit Decoder(const Payload& payload) : format_(payload.format), body_(payload.bytes) {}

  std::uint32_t format() const { return format_; }

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  template <class T>
  void unless_default(T& value) {
    value = next<bool>() ? next<T>() : T{};
  }

  /// Whoever reads it must check it.
  void of_any_size(std::optional<float>& number) { number = next<bool>() ? std::optional(any_float()) : std::nullopt; }

  template <class T>
  T next() {
    T value = {};
    get(value);
    return value;
  }

  /// Reads a count, and calls `read_one` that often or until a fault.
  template <class Reader>
  void repeat(const Reader& read_one) {
    for (auto count = next<std::uint32_t>(); count > 0 && ok(); --count) read_one();
  }

  /// What follows a code other than `named`.
  template <int D>
  Shape<D> shape_after(ShapeCode code) {
    if (code == ShapeCode::ball) return next<Ball<D>>();
    if (code == ShapeCode::capsule) return next<Capsule<D>>();
    if (code == ShapeCode::box) return next<Box<D>>();
    if constexpr (D == 2) {
      if (code == ShapeCode::polygon) return outline<Polygon2>();
      if (code == ShapeCode::polyline) return outline<Polyline2>();
    }
    refuse("this kind of shape cannot stand here");
    return {};
  }

  /// A null `fault` is none.
  void refuse(const char* fault) {
    if (fault == nullptr || !ok()) return;
    fault_ = "the bytes are refused at offset " + std::to_string(framing_head_size + place_) + ": " + fault;
  }
  void expect(bool condition, const char* fault) { refuse(condition ? nullptr : fault); }
  void expect_end() { expect(place_ == body_.size(), "more follows the end"); }

  /// Counts memory, in bytes, that a few stored bytes stand for. Those that were read so far earn more of it.
  void spend(std::uint64_t memory) {
    constexpr std::uint64_t earned_by_a_byte = 32;
    spent_ += memory;
    expect(spent_ <= allowance_ + earned_by_a_byte * place_,
           "their removed characters and colliders, and their tile edits, would take more memory than the limit of "
           "48 MB and 32 times their size");
  }
  void allow(std::uint64_t memory) { allowance_ += memory; }

  bool ok() const { return fault_.empty(); }
  Error error() const { return {fault_}; }

 private:
  std::uint64_t fixed(std::size_t size) {
    expect(size <= body_.size() - place_, "they end too soon");
    if (!ok()) return 0;
    place_ += size;
    return little_endian(body_.subspan(place_ - size, size));
  }

  std::uint64_t whole(std::uint64_t most) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed(1);
      if ((byte & 0x7f) > most >> shift) break;
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80 && number <= most) return number;
      if (byte < 0x80) break;
    }
    refuse("a whole number is out of its range");
    return 0;
  }

  /// The limit leaves room for the bounds of a collider that is `everywhere`.
  template <class Real>
  Real checked(Real number) {
    // The writer of format 1 let characters fall without end.
    if (format_ == 1 && abs(number) <= std::numeric_limits<float>::max())
      return clamp<Real>(number, -max_magnitude, max_magnitude);
    expect(abs(number) <= 4 * max_magnitude, "a number is NaN, infinite or far beyond 1e12");
    return ok() ? number : 0;
  }

  float any_float() { return bit_cast<float>(static_cast<std::uint32_t>(fixed(sizeof(float)))); }

  void get(float& number) { number = checked(any_float()); }
  void get(double& number) { number = checked(bit_cast<double>(fixed(sizeof(double)))); }
  void get(std::int32_t& number) { number = static_cast<std::int32_t>(next<std::uint32_t>()); }
  void get(Ground& ground) { ground = up_to(Ground::ground); }
  void get(MotorMode& mode) { mode = up_to(MotorMode::mantle); }
  void get(Side& side) { side = up_to(Side::ceiling); }
  void get(ShapeCode& code) { code = up_to(ShapeCode::named); }

  template <class T>
  T up_to(T most) {
    return static_cast<T>(whole(static_cast<std::uint64_t>(most)));
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_unsigned_v<T>) {
      value = up_to(std::numeric_limits<T>::max());
    } else {
      for_fields(value, *this);
    }
  }

  template <class T>
  void get(std::optional<T>& value) {
    value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
  }

  template <class T, std::size_t Size>
  void get(std::array<T, Size>& items) {
    for (T& item : items) get(item);
  }

  template <class T>
  void get(std::vector<T>& items) {
    repeat([&] { items.push_back(next<T>()); });
  }

  template <int D>
  void get(Contacts<D>& contacts) {
    for (std::uint64_t count = whole(Contacts<D>::capacity); count > 0; --count) contacts.push_back(next<Touch<D>>());
    Access::set_more(contacts, next<bool>());
  }

  template <int D>
  void get(Shape<D>& shape) {
    shape = shape_after<D>(next<ShapeCode>());
  }

  template <class Outline>
  Outline outline() {
    const auto points = next<std::vector<Vec2>>();
    if (points.empty() || !ok()) return {};
    const Result<Outline> made = Outline::create(points);
    if (made) return *made;
    refuse(made.error().message.c_str());
    return {};
  }

  std::uint32_t format_;
  std::span<const std::byte> body_;
  std::size_t place_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t allowance_ = 48'000'000;
  std::string fault_;
};

}  // namespace sidle::detail
