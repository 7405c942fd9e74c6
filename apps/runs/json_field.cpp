#include "json_field.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "failure.hpp"
#include "number_text.hpp"

namespace sidle::cli {
namespace {

using nlohmann::json;

constexpr std::size_t longest_quote = 60;

// Levenshtein's distance to a name in lower case.
std::size_t edits_between(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t swap = std::tolower(static_cast<unsigned char>(letter)) == name[i - 1] ? 0 : 1;
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + swap}));
    }
  }
  return row.back();
}

std::string advice_for(std::string_view typed, std::initializer_list<std::string_view> names) {
  const auto edits = [&](std::string_view name) -> std::size_t {
    return typed.size() > 2 && name.starts_with(typed) ? 1 : edits_between(typed, name);
  };
  const std::string_view nearest = std::min(names, [&](auto a, auto b) { return edits(a) < edits(b); });
  if (2 * edits(nearest) <= nearest.size()) return "did you mean \"" + std::string(nearest) + "\"?";
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return "the fields here are " + list;
}

std::string describe(const json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "a list of " + std::to_string(value.size());
  const std::string text = value.dump();
  return text.size() <= longest_quote ? text : "a long text";
}

std::string describe(Range range) { return "from " + plain_text(range.least) + " to " + plain_text(range.most); }

}  // namespace

void Field::allow_only(std::initializer_list<std::string_view> names) const {
  demand_object();
  for (auto item = value_->begin(); item != value_->end(); ++item) {
    if (std::ranges::find(names, item.key()) != names.end()) continue;
    const std::string typed = item.key().substr(0, longest_quote);
    named_child(*item, typed).refuse("unknown field; " + advice_for(typed, names));
  }
}

Field Field::member(std::string_view name) const {
  std::optional<Field> found = optional_member(name);
  if (!found) named_child(*value_, name).refuse("is missing");
  return *std::move(found);
}

std::optional<Field> Field::optional_member(std::string_view name) const {
  demand_object();
  const auto found = value_->find(name);
  if (found == value_->end()) return std::nullopt;
  return named_child(*found, name);
}

std::size_t Field::size() const {
  if (!value_->is_array()) demand("a list");
  return value_->size();
}

Field Field::element(std::size_t index) const { return child(value_->at(index), '[' + std::to_string(index) + ']'); }

double Field::number(Range range) const {
  if (!is_within(range)) demand("a number " + describe(range));
  return value_->get<double>();
}

std::uint32_t Field::whole_number(Range range) const {
  if (!is_within(range) || std::fmod(value_->get<double>(), 1) != 0) demand("a whole number " + describe(range));
  return value_->get<std::uint32_t>();
}

bool Field::boolean() const {
  if (!value_->is_boolean()) demand("true or false");
  return value_->get<bool>();
}

std::string Field::text() const {
  if (!value_->is_string()) demand("a text");
  return value_->get<std::string>();
}

void Field::refuse(const std::string& cause) const {
  throw Failure(*file_, place_.empty() ? cause : place_ + ": " + cause);
}

void Field::demand(const std::string& wanted) const { refuse("must be " + wanted + ", not " + describe(*value_)); }

Field Field::child(const json& value, const std::string& step) const {
  Field field(*file_, value);
  field.place_ = place_ + step;
  return field;
}

Field Field::named_child(const json& value, std::string_view name) const {
  return child(value, std::string(place_.empty() ? "" : ".").append(name));
}

void Field::demand_object() const {
  if (!value_->is_object()) demand("an object");
}

bool Field::is_within(Range range) const {
  return value_->is_number() && value_->get<double>() >= range.least && value_->get<double>() <= range.most;
}

}  // namespace sidle::cli
