// Builds a `Json` from text.
#include <algorithm>

#include "levels/finite.hpp"
#include "levels/json.hpp"
#include "levels/json_library.hpp"
#include "levels/json_marks.hpp"
#include "levels/number.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

std::string line_and_column(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ", column " +
         std::to_string(before.size() - line_start + 1);
}

// A parsed value takes up to forty times the memory of its text, so the limits are checked first.
void check_limits(std::string_view text, const JsonRules& rules) {
  int nesting = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool opens = letter == '[' || letter == '{';
    if (letter == '"') at = closing_quote(text, at);
    if (letter == ']' || letter == '}') --nesting;
    if (opens && ++nesting > rules.max_nesting) {
      throw Refusal(line_and_column(text, at),
                    "the nesting is deeper than the limit of " + std::to_string(rules.max_nesting));
    }
    if ((opens || letter == ',') && ++values > rules.max_values) {
      throw Refusal(line_and_column(text, at),
                    "there are more values than the limit of " + std::to_string(rules.max_values));
    }
  }
}

// What follows `mark` up to `end`, or up to the end of the message.
std::string_view between(std::string_view message, std::string_view mark, std::string_view end) {
  const std::size_t start = message.find(mark);
  if (start != std::string_view::npos) message.remove_prefix(start + mark.size());
  return message.substr(0, message.find(end));
}

std::string too_large(std::string_view number) { return "the number " + in_quotes(number) + " is too large"; }

// The parser's own builder knows none of the rules, and its fractions depend on the locale.
class JsonBuilder final : public nlohmann::json::json_sax_t {
 public:
  JsonBuilder(std::string_view text, const JsonRules& rules, nlohmann::json& root)
      : text_(text), rules_(rules), next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(nlohmann::json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(nlohmann::json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  // `text` has the first byte of the locale's decimal point.
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    std::string digits = text;
    const std::size_t point = digits.find_first_not_of("0123456789+-eE");
    if (point != std::string::npos) digits[point] = '.';
    const std::optional<double> number = parse_number<double>(digits);
    if (!number || !is_finite(*number)) throw Refusal(too_large(digits));
    return add(*number);
  }

  bool key(string_t& name) override {
    const auto [member, is_new] = open_.back().value->emplace(name, nullptr);
    open_.back().key = name;
    if (!is_new && rules_.unique_names) throw Refusal(place(), "is given twice");
    next_ = &*member;
    return true;
  }

  // `end` is the offset just past `token`.
  bool parse_error(std::size_t end, const std::string& token, const nlohmann::json::exception& error) override {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) throw Refusal(line_and_column(text_, end - token.size()), too_large(token));
    std::string cause(between(error.what(), " - ", "; last read"));
    if (cause == "invalid literal") cause = "it allows no comments, NaN, Infinity or words without double quotes";
    throw Refusal(line_and_column(text_, end - 1), "not valid JSON: " + cause);
  }

 private:
  struct OpenValue {
    nlohmann::json* value = nullptr;
    std::string key = {};  // of an object's latest member
  };

  nlohmann::json& next_slot() {
    if (open_.empty() || !open_.back().value->is_array()) return *next_;
    if (open_.size() == 2) check_length(open_.front().key, *open_.back().value);
    return open_.back().value->emplace_back();
  }

  void check_length(const std::string& name, const nlohmann::json& array) const {
    const auto limit = rules_.max_lengths.find(name);
    if (limit == rules_.max_lengths.end() || array.size() < limit->second) return;
    throw Refusal(name, "is longer than the limit of " + std::to_string(limit->second));
  }

  bool add(nlohmann::json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(nlohmann::json container) {
    open_.push_back({.value = &(next_slot() = std::move(container))});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string place() const {
    std::string text;
    for (const auto& [value, name] : open_) {
      text += value->is_array() ? "[" + std::to_string(value->size() - 1) + "]" : (text.empty() ? "" : ".") + name;
    }
    return text;
  }

  std::string_view text_;
  const JsonRules& rules_;
  nlohmann::json* next_;
  std::vector<OpenValue> open_;
};

}  // namespace

Json Json::parse(std::string_view bytes, const JsonRules& rules, const JsonOrigin& origin) {
  const std::string_view text = utf8_text(bytes);
  if (text.empty()) throw Refusal("the file is empty");
  check_limits(text, rules);
  auto root = std::make_shared<nlohmann::json>();
  JsonBuilder builder(text, rules, *root);
  nlohmann::json::sax_parse(text, &builder);
  return {std::move(root), origin.place};
}

}  // namespace sidle::levels
