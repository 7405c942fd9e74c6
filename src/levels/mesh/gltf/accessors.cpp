#include "levels/mesh/gltf/accessors.hpp"

#include "levels/finite.hpp"
#include "levels/little_endian.hpp"
#include "levels/mesh/gltf/component.hpp"
#include "levels/mesh/gltf/elements.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {
namespace {

Component index_component(const Json& source) {
  const Component component(source);
  if (!component.is_unsigned()) source["componentType"].refuse("indices must be unsigned integers");
  return component;
}

void check_type(const Json& accessor, std::size_t width) {
  std::string expected = "VEC" + std::to_string(width);
  if (width == 1) expected = "SCALAR";
  if (width == 16) expected = "MAT4";
  const Json type = accessor["type"];
  if (type.text() != expected) type.refuse("expected " + in_quotes(expected) + ", found " + in_quotes(type.text()));
}

// Calls `store(index, bytes)` for each element that a sparse accessor replaces.
template <class Store>
void apply_sparse(Buffers& buffers, DataBudget& budget, const Json& accessor, std::size_t element_bytes,
                  const Store& store) {
  const Json sparse = accessor["sparse"];
  const std::uint64_t count = accessor["count"].whole();
  const std::uint64_t changes = sparse["count"].whole();
  if (changes > count) sparse["count"].refuse("it is more than the accessor's count");
  const Elements indices(buffers.view(sparse["indices"]["bufferView"], budget), sparse["indices"], changes,
                         index_component(sparse["indices"]).bytes());
  const Elements values(buffers.view(sparse["values"]["bufferView"], budget), sparse["values"], changes, element_bytes);
  for (std::size_t i = 0; i < changes; ++i) {
    const std::uint32_t index = little_endian(indices[i]);
    if (index >= count) sparse["indices"].refuse("the accessor has no element " + std::to_string(index));
    store(index, values[i]);
  }
}

// `read` makes a number of one component's bytes. Without a buffer view, all numbers start as zero.
template <class Read>
auto decode(Buffers& buffers, DataBudget& budget, const Json& accessor, std::size_t width, const Read& read) {
  using Number = decltype(read(std::string_view()));
  const std::size_t bytes = Component(accessor).bytes();
  const std::uint64_t count = accessor["count"].whole();
  std::optional<Elements> elements;
  if (accessor["bufferView"])
    elements.emplace(buffers.view(accessor["bufferView"], budget), accessor, count, width * bytes);
  budget.take(count * width * sizeof(Number), accessor);

  std::vector<Number> numbers(static_cast<std::size_t>(count) * width);
  const auto store = [&](std::size_t index, std::string_view element) {
    for (std::size_t i = 0; i < width; ++i) numbers[index * width + i] = read(element.substr(i * bytes, bytes));
  };
  for (std::size_t index = 0; elements && index < count; ++index) store(index, (*elements)[index]);
  if (accessor["sparse"]) apply_sparse(buffers, budget, accessor, width * bytes, store);
  return numbers;
}

}  // namespace

std::span<const float> Accessors::vectors(const Json& reference, std::size_t width) {
  const std::size_t index = reference.index_into(accessors_);
  const Json accessor = accessors_.item(index);
  check_type(accessor, width);
  if (vectors_.contains(index)) return vectors_[index];

  const Component component(accessor);
  const auto read = [&](std::string_view bytes) { return component.read(bytes); };
  const std::span<const float> numbers = vectors_[index] = decode(buffers_, budget_, accessor, width, read);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!is_finite(numbers[i])) accessor.refuse("element " + std::to_string(i / width) + " is not finite");
  }
  return numbers;
}

std::span<const std::uint32_t> Accessors::indices(const Json& reference) {
  const std::size_t index = reference.index_into(accessors_);
  if (indices_.contains(index)) return indices_[index];

  const Json accessor = accessors_.item(index);
  check_type(accessor, 1);
  index_component(accessor);
  return indices_[index] = decode(buffers_, budget_, accessor, 1, little_endian);
}

}  // namespace sidle::levels::gltf
