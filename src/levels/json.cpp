#include "levels/json.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <locale>
#include <sstream>

#include "levels/json_library.hpp"
#include "levels/refusal.hpp"
#include "levels/spelling.hpp"
#include "levels/word.hpp"

namespace sidle::levels {
namespace {

// Each value below a key holds a copy of it in its place.
constexpr std::size_t longest_key_in_place = 100;

std::string describe(const nlohmann::json& value) {
  if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
  if (value.is_array()) return "an array of " + std::to_string(value.size());
  return value.is_object() ? "an object" : value.dump();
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

Json::Json(std::shared_ptr<const nlohmann::json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

Json::operator bool() const { return value_ && !value_->is_null(); }

void Json::refuse(const std::string& cause) const { throw Refusal(place_, cause); }

void Json::expect(bool is_right, std::string_view expected) const {
  if (!is_right) refuse("expected " + std::string(expected) + ", found " + (value_ ? describe(*value_) : "nothing"));
}

void Json::allow_only(std::initializer_list<std::string_view> names) const {
  expect(is_object(), "an object");
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    const std::string_view name = member.key();
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    (*this)[name].refuse("unknown field; " + advice_for(name.substr(0, longest_key_in_place), names));
  }
}

Json Json::operator[](std::string_view key) const {
  const std::string_view shown = key.substr(0, longest_key_in_place);
  std::string place;
  place.reserve(place_.size() + 1 + shown.size());
  place.append(place_).append(place_.empty() ? "" : ".").append(shown);
  if (!*this) return {nullptr, std::move(place)};
  expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  return {{value_, member == value_->end() ? nullptr : &*member}, std::move(place)};
}

bool Json::is_object() const { return value_ && value_->is_object(); }

bool Json::is_array() const { return value_ && value_->is_array(); }

std::vector<std::string> Json::keys() const {
  if (!*this) return {};
  expect(is_object(), "an object");
  std::vector<std::string> keys;
  for (auto member = value_->begin(); member != value_->end(); ++member) keys.push_back(member.key());
  return keys;
}

std::size_t Json::size() const {
  if (!*this) return 0;
  expect(value_->is_array(), "an array");
  return value_->size();
}

Json Json::item(std::size_t index) const {
  return {{value_, index < size() ? &(*value_)[index] : nullptr}, place_ + '[' + std::to_string(index) + ']'};
}

double Json::number() const {
  expect(value_ && value_->is_number(), "a number");
  return value_->get<double>();
}

bool Json::is_within(NumberRange range) const {
  return value_ && value_->is_number() && number() >= range.least && number() <= range.most;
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
  expect(value_ && value_->is_string(), "a string");
  return value_->get_ref<const std::string&>();
}

bool Json::flag_or(bool fallback) const {
  if (!*this) return fallback;
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string Json::as_text() const {
  if (!*this) return {};
  return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

std::vector<std::uint32_t> Json::words() const {
  expect(is_array(), "an array");
  std::vector<std::uint32_t> words;
  words.reserve(value_->size());
  for (const nlohmann::json& element : *value_) {
    const std::optional<std::uint32_t> word = element.is_number() ? as_word(element.get<double>()) : std::nullopt;
    if (!word) item(words.size()).expect(false, "a whole number of 32 bits");
    words.push_back(word.value_or(0));
  }
  return words;
}

}  // namespace sidle::levels
