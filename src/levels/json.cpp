#include "levels/json.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <locale>
#include <sstream>

#include "levels/json_library.hpp"
#include "levels/json_tree.hpp"
#include "levels/refusal.hpp"
#include "levels/spelling.hpp"
#include "levels/word.hpp"

namespace sidle::levels {
namespace {

constexpr std::size_t longest_key_in_place = 100;

using Kind = JsonTree::Kind;

nlohmann::json copy_of(const JsonTree& tree, const JsonTree::Node& node) {
  if (node.kind == Kind::null) return nullptr;
  if (node.kind == Kind::flag) return node.whole != 0;
  if (node.kind == Kind::whole) return node.whole;
  if (node.kind == Kind::negative) return node.negative;
  if (node.kind == Kind::fraction) return node.fraction;
  if (node.kind == Kind::string) return tree.text(node.part);
  nlohmann::json copy = node.kind == Kind::array ? nlohmann::json::array() : nlohmann::json::object();
  if (node.kind == Kind::array) {
    for (const std::uint32_t item : tree.items_of(node)) copy.push_back(copy_of(tree, tree.nodes[item]));
  } else {
    for (const auto& [name, value] : tree.members_of(node)) copy[tree.text(name)] = copy_of(tree, tree.nodes[value]);
  }
  return copy;
}

std::string describe(const JsonTree& tree, const JsonTree::Node& node) {
  if (node.kind == Kind::string) return in_quotes(tree.text(node.part));
  if (node.kind == Kind::array) return "an array of " + std::to_string(node.part.size);
  return node.kind == Kind::object ? "an object" : copy_of(tree, node).dump();
}

std::string step_to(std::string_view key) { return std::string(".").append(key.substr(0, longest_key_in_place)); }

std::string step_to(std::size_t index) { return '[' + std::to_string(index) + ']'; }

void append_steps(const JsonTree& tree, std::uint32_t to, std::string& place) {
  if (to == 0) return;
  const JsonTree::Node& node = tree.nodes[to];
  const JsonTree::Node& parent = tree.nodes[node.parent];
  append_steps(tree, node.parent, place);
  place +=
      parent.kind == Kind::array ? step_to(node.rank) : step_to(tree.text(tree.members_of(parent)[node.rank].name));
}

const JsonTree::Member* find_member(const JsonTree& tree, const JsonTree::Node& object, std::string_view key) {
  std::span<const JsonTree::Member> members = tree.members_of(object);
  if (members.size() > JsonTree::most_unsorted) {
    const auto after = std::partition_point(members.begin(), members.end(),
                                            [&](const JsonTree::Member& it) { return tree.text(it.name) <= key; });
    if (after == members.begin()) return nullptr;
    members = {&*std::prev(after), 1};
  }
  const auto found = std::find_if(members.rbegin(), members.rend(),
                                  [&](const JsonTree::Member& it) { return tree.text(it.name) == key; });
  return found == members.rend() ? nullptr : &*found;
}

// To nine decimals, without an exponent or needless zeros.
std::string plain_text(double number) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  stream << std::fixed << std::setprecision(9) << number;
  std::string text = stream.str();
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string describe(NumberRange range) { return "from " + plain_text(range.least) + " to " + plain_text(range.most); }

}  // namespace

Json::operator bool() const { return node_ != absent && tree_->nodes[node_].kind != Kind::null; }

std::string Json::place() const {
  std::string place = tree_->root_place;
  append_steps(*tree_, node_ == absent ? last_node_ : node_, place);
  place += last_steps_;
  return place.starts_with('.') ? place.substr(1) : place;
}

Json Json::lacking(std::string_view step) const {
  Json value = *this;
  if (node_ != absent) value.last_node_ = std::exchange(value.node_, absent);
  value.last_steps_ += step;
  return value;
}

void Json::refuse(const std::string& cause) const { throw Refusal(place(), cause); }

void Json::expect(bool is_right, std::string_view expected) const {
  if (is_right) return;
  const std::string found = node_ == absent ? "nothing" : describe(*tree_, tree_->nodes[node_]);
  refuse("expected " + std::string(expected) + ", found " + found);
}

void Json::allow_only(std::initializer_list<std::string_view> names) const {
  expect(is_object(), "an object");
  for (const std::string& name : keys()) {
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    (*this)[name].refuse("unknown field; " + advice_for(name.substr(0, longest_key_in_place), names));
  }
}

Json Json::operator[](std::string_view key) const {
  expect(is_object() || !*this, "an object");
  const JsonTree::Member* member = is_object() ? find_member(*tree_, tree_->nodes[node_], key) : nullptr;
  return member != nullptr ? Json(tree_, member->node) : lacking(step_to(key));
}

bool Json::is_object() const { return node_ != absent && tree_->nodes[node_].kind == Kind::object; }

bool Json::is_array() const { return node_ != absent && tree_->nodes[node_].kind == Kind::array; }

std::vector<std::string> Json::keys() const {
  if (!*this) return {};
  expect(is_object(), "an object");
  std::vector<std::string> keys;
  keys.reserve(tree_->nodes[node_].part.size);
  for (const JsonTree::Member& member : tree_->members_of(tree_->nodes[node_]))
    keys.emplace_back(tree_->text(member.name));
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

std::size_t Json::size() const {
  if (!*this) return 0;
  expect(is_array(), "an array");
  return tree_->nodes[node_].part.size;
}

Json Json::item(std::size_t index) const {
  return index < size() ? Json(tree_, tree_->items_of(tree_->nodes[node_])[index]) : lacking(step_to(index));
}

double Json::number() const {
  expect(node_ != absent && tree_->nodes[node_].is_number(), "a number");
  return tree_->nodes[node_].number();
}

bool Json::is_within(NumberRange range) const {
  return node_ != absent && tree_->nodes[node_].is_number() && number() >= range.least && number() <= range.most;
}

double Json::number(NumberRange range) const {
  if (!is_within(range)) expect(false, "a number " + describe(range));
  return number();
}

std::uint64_t Json::whole() const { return whole({0, std::numeric_limits<std::uint32_t>::max()}); }

std::uint32_t Json::whole(NumberRange range) const {
  if (!is_within(range) || number() != std::floor(number())) expect(false, "a whole number " + describe(range));
  return static_cast<std::uint32_t>(number());
}

std::size_t Json::index_into(const Json& array) const {
  const auto index = static_cast<std::size_t>(whole());
  if (index >= array.size()) refuse("there is no " + array.item(index).place());
  return index;
}

std::string_view Json::text() const {
  expect(node_ != absent && tree_->nodes[node_].kind == Kind::string, "a string");
  return tree_->text(tree_->nodes[node_].part);
}

bool Json::flag_or(bool fallback) const {
  if (!*this) return fallback;
  expect(tree_->nodes[node_].kind == Kind::flag, "true or false");
  return tree_->nodes[node_].whole != 0;
}

std::string Json::as_text() const {
  if (!*this) return {};
  const JsonTree::Node& node = tree_->nodes[node_];
  if (node.kind == Kind::whole) return std::to_string(node.whole);
  return node.kind == Kind::string ? std::string(text()) : copy_of(*tree_, node).dump();
}

std::vector<std::uint32_t> Json::words() const {
  expect(is_array(), "an array");
  std::vector<std::uint32_t> words;
  words.reserve(size());
  for (const std::uint32_t index : tree_->items_of(tree_->nodes[node_])) {
    const JsonTree::Node& node = tree_->nodes[index];
    const std::optional<std::uint32_t> word = node.is_number() ? as_word(node.number()) : std::nullopt;
    if (!word) item(words.size()).expect(false, "a whole number of 32 bits");
    words.push_back(word.value_or(0));
  }
  return words;
}

}  // namespace sidle::levels
