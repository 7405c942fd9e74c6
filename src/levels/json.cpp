#include "levels/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "levels/refusal.hpp"
#include "levels/text.hpp"
#include "levels/word.hpp"

namespace sidle::levels {
namespace {

constexpr int max_nesting = 256;
constexpr std::size_t max_values = 32'000'000;
// Each value below a key holds a copy of it in its place.
constexpr std::size_t longest_key_in_place = 100;

std::string line_and_column(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ", column " +
         std::to_string(before.size() - line_start + 1);
}

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

// A parsed value takes up to forty times the memory of its text, so the limits are checked first.
void check_limits(std::string_view text) {
  int nesting = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool opens = letter == '[' || letter == '{';
    if (letter == '"') at = closing_quote(text, at);
    if (letter == ']' || letter == '}') --nesting;
    if (opens && ++nesting > max_nesting) {
      throw Refusal(line_and_column(text, at),
                    "the nesting is deeper than the limit of " + std::to_string(max_nesting));
    }
    if ((opens || letter == ',') && ++values > max_values) {
      throw Refusal(line_and_column(text, at), "there are more values than the limit of " + std::to_string(max_values));
    }
  }
}

// Only the starts of numbers are tried, so no character is compared twice.
std::size_t offset_of_number(std::string_view text, std::string_view number) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = closing_quote(text, at);
      continue;
    }
    const std::string_view token = text.substr(at, text.find_first_not_of("0123456789+-.eE", at) - at);
    if (token.starts_with(number)) return at;
    if (!token.empty()) at += token.size() - 1;
  }
  return text.size();
}

// What follows `mark` up to `end`, or up to the end of the message.
std::string_view between(std::string_view message, std::string_view mark, std::string_view end) {
  const std::size_t start = message.find(mark);
  if (start != std::string_view::npos) message.remove_prefix(start + mark.size());
  return message.substr(0, message.find(end));
}

std::string describe(const nlohmann::json& value) {
  if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
  return value.is_structured() ? std::string("an ") + value.type_name() : value.dump();
}

}  // namespace

Json Json::parse(std::string_view bytes) {
  const std::string_view text = utf8_text(bytes);
  if (text.empty()) throw Refusal("the file is empty");
  check_limits(text);
  try {
    return {std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)), ""};
  } catch (const nlohmann::json::parse_error& error) {
    std::string cause(between(error.what(), " - ", "; last read"));
    if (cause == "invalid literal") cause = "it allows no comments, NaN, Infinity or words without double quotes";
    throw Refusal(line_and_column(text, error.byte - 1), "not valid JSON: " + cause);
  } catch (const nlohmann::json::out_of_range& error) {
    const std::string_view number = between(error.what(), "'", "'");
    throw Refusal(line_and_column(text, offset_of_number(text, number)),
                  "the number " + in_quotes(number) + " is too large");
  }
}

Json::Json(std::shared_ptr<const nlohmann::json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

Json::operator bool() const { return value_ && !value_->is_null(); }

void Json::refuse(const std::string& cause) const { throw Refusal(place_, cause); }

void Json::expect(bool is_right, std::string_view expected) const {
  if (!is_right) refuse("expected " + std::string(expected) + ", found " + (value_ ? describe(*value_) : "nothing"));
}

Json Json::operator[](std::string_view key) const {
  std::string place = place_ + (place_.empty() ? "" : ".") + std::string(key.substr(0, longest_key_in_place));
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

std::uint64_t Json::whole() const {
  const double value = value_ && value_->is_number() ? number() : -1;
  expect(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() && value == std::floor(value),
         "a whole number from 0 to 4294967295");
  return static_cast<std::uint64_t>(value);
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
