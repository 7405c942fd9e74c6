// Builds a `Json` from text.
#include <algorithm>

#include "levels/finite.hpp"
#include "levels/json.hpp"
#include "levels/json_library.hpp"
#include "levels/json_marks.hpp"
#include "levels/json_tree.hpp"
#include "levels/number.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

std::string line_and_column(std::string_view text, std::size_t offset, const JsonOrigin& origin) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return "line " +
         std::to_string(static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + origin.line) +
         ", column " + std::to_string(before.size() - line_start + 1);
}

// A parsed value takes many times the memory of its text, so the limits are checked first. Returns the most values
// that there may be.
std::size_t check_limits(std::string_view text, const JsonRules& rules, const JsonOrigin& origin) {
  int nesting = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool opens = letter == '[' || letter == '{';
    if (letter == '"') at = closing_quote(text, at);
    if (letter == ']' || letter == '}') --nesting;
    if (opens && ++nesting > rules.max_nesting) {
      throw Refusal(line_and_column(text, at, origin),
                    "the nesting is deeper than the limit of " + std::to_string(rules.max_nesting));
    }
    if ((opens || letter == ',') && ++values > rules.max_values) {
      throw Refusal(line_and_column(text, at, origin),
                    "there are more values than the limit of " + std::to_string(rules.max_values));
    }
  }
  return values + 1;
}

// What follows `mark` up to `end`, or up to the end of the message.
std::string_view between(std::string_view message, std::string_view mark, std::string_view end) {
  const std::size_t start = message.find(mark);
  if (start != std::string_view::npos) message.remove_prefix(start + mark.size());
  return message.substr(0, message.find(end));
}

std::string too_large(std::string_view number) { return "the number " + in_quotes(number) + " is too large"; }

// The parser's own builder is slow and knows none of the rules, and its fractions depend on the locale.
class JsonBuilder final : public nlohmann::json::json_sax_t {
 public:
  JsonBuilder(std::string_view text, const JsonRules& rules, const JsonOrigin& origin, JsonTree& tree)
      : text_(text), rules_(rules), origin_(origin), tree_(tree) {}

  bool null() override { return add(Kind::null, &Node::whole, std::uint64_t{0}); }
  bool boolean(bool value) override { return add(Kind::flag, &Node::whole, std::uint64_t{value ? 1U : 0U}); }
  bool number_integer(number_integer_t value) override { return add(Kind::negative, &Node::negative, value); }
  bool number_unsigned(number_unsigned_t value) override { return add(Kind::whole, &Node::whole, value); }
  bool string(string_t& value) override { return add(Kind::string, &Node::part, store(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::array); }

  // `text` has the first byte of the locale's decimal point.
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    std::string digits = text;
    const std::size_t point = digits.find_first_not_of("0123456789+-eE");
    if (point != std::string::npos) digits[point] = '.';
    const std::optional<double> number = parse_number<double>(digits);
    if (!number || !is_finite(*number)) throw Refusal(too_large(digits));
    return add(Kind::fraction, &Node::fraction, *number);
  }

  bool key(string_t& name) override {
    members_.push_back({store(name), end_of(tree_.nodes)});
    return true;
  }

  bool end_array() override { return close(items_, tree_.items); }

  bool end_object() override {
    const std::span<Member> members = std::span(members_).subspan(open_.back().first);
    if (members.size() > JsonTree::most_unsorted || rules_.unique_names) sort(members);
    return close(members_, tree_.members);
  }

  // `end` is the offset just past `token`.
  bool parse_error(std::size_t end, const std::string& token, const nlohmann::json::exception& error) override {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow)
      throw Refusal(line_and_column(text_, end - token.size(), origin_), too_large(token));
    std::string cause(between(error.what(), " - ", "; last read"));
    if (cause == "invalid literal") cause = "it allows no comments, NaN, Infinity or words without double quotes";
    throw Refusal(line_and_column(text_, end - 1, origin_), "not valid JSON: " + cause);
  }

 private:
  using Kind = JsonTree::Kind;
  using Node = JsonTree::Node;
  using Member = JsonTree::Member;

  struct OpenValue {
    std::uint32_t node = 0;
    bool is_array = false;
    std::size_t first = 0;  // where its own begin in `items_` or `members_`
  };

  // No file is so large that this overflows.
  static std::uint32_t end_of(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

  JsonTree::Part store(std::string_view text) {
    const JsonTree::Part part = {end_of(tree_.letters), end_of(text)};
    tree_.letters += text;
    return part;
  }

  template <class Value>
  bool add(Kind kind, Value Node::*field, Value value) {
    const std::uint32_t index = end_of(tree_.nodes);
    Node& node = tree_.nodes.emplace_back();
    node.kind = kind;
    node.*field = value;
    if (open_.empty()) return true;
    const OpenValue& parent = open_.back();
    node.parent = parent.node;
    if (parent.is_array && open_.size() == 2 && !open_.front().is_array) check_length();
    if (parent.is_array) items_.push_back(index);
    node.set_rank((parent.is_array ? items_.size() : members_.size()) - 1 - parent.first);
    return true;
  }

  void check_length() const {
    if (rules_.max_lengths.empty()) return;
    const std::string name(tree_.text(members_.back().name));
    const auto limit = rules_.max_lengths.find(name);
    if (limit == rules_.max_lengths.end() || items_.size() < limit->second) return;
    throw Refusal(name, "is longer than the limit of " + std::to_string(limit->second));
  }

  bool open(Kind kind) {
    const std::uint32_t node = end_of(tree_.nodes);
    add(kind, &Node::part, JsonTree::Part{});
    open_.push_back({node, kind == Kind::array, kind == Kind::array ? items_.size() : members_.size()});
    return true;
  }

  template <class Child>
  bool close(std::vector<Child>& unfinished, std::vector<Child>& finished) {
    const std::span<const Child> own = std::span(unfinished).subspan(open_.back().first);
    tree_.nodes[open_.back().node].part = {end_of(finished), end_of(own)};
    finished.insert(finished.end(), own.begin(), own.end());
    unfinished.resize(open_.back().first);
    open_.pop_back();
    return true;
  }

  void sort(std::span<Member> members) {
    const auto name = [&](const Member& member) { return tree_.text(member.name); };
    std::sort(members.begin(), members.end(), [&](const Member& a, const Member& b) {
      return std::pair(name(a), a.node) < std::pair(name(b), b.node);
    });
    for (std::size_t i = 0; i < members.size(); ++i) {
      tree_.nodes[members[i].node].set_rank(i);
      if (!rules_.unique_names || i == 0 || name(members[i]) != name(members[i - 1])) continue;
      throw Refusal(place_of(name(members[i])), "is given twice");
    }
  }

  // Of a member of the innermost object.
  std::string place_of(std::string_view member) const {
    std::string text;
    for (std::size_t i = 1; i < open_.size(); ++i) {
      const std::size_t rank = tree_.nodes[open_[i].node].rank;
      const OpenValue& parent = open_[i - 1];
      text += parent.is_array ? '[' + std::to_string(rank) + ']'
                              : '.' + std::string(tree_.text(members_[parent.first + rank].name));
    }
    text.append(".").append(member);
    return text.substr(text.starts_with('.') ? 1 : 0);
  }

  std::string_view text_;
  const JsonRules& rules_;
  const JsonOrigin& origin_;
  JsonTree& tree_;
  std::vector<OpenValue> open_;
  std::vector<std::uint32_t> items_;  // of the open arrays
  std::vector<Member> members_;       // of the open objects
};

}  // namespace

Json Json::parse(std::string_view bytes, const JsonRules& rules, const JsonOrigin& origin) {
  const std::string_view text = utf8_text(bytes);
  if (text.empty()) throw Refusal("the file is empty");
  auto tree = std::make_shared<JsonTree>(JsonTree{.root_place = origin.place});
  constexpr std::size_t most_reserved = 1U << 22U;  // a huge document may well be refused early on
  tree->nodes.reserve(std::min(check_limits(text, rules, origin), most_reserved));
  JsonBuilder builder(text, rules, origin, *tree);
  nlohmann::json::sax_parse(text, &builder);
  return {std::move(tree), 0};
}

}  // namespace sidle::levels
