#include "levels/json_outline.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "levels/json_marks.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// Copies a document, with "[n]" in place of the nth value that it skips.
class Outliner {
 public:
  Outliner(std::string_view bytes, JsonOutline::Skips skips, std::vector<SkippedJson>& skipped)
      : bytes_(bytes), skips_(skips), skipped_(skipped) {}

  std::string copy() && {
    const auto max_nesting = static_cast<std::size_t>(JsonRules().max_nesting);
    std::string_view name;
    for (std::size_t at = next_mark(bytes_, 0); at < bytes_.size(); at = next_mark(bytes_, at + 1)) {
      if (bytes_[at] == '"') {
        const std::size_t opening = std::exchange(at, closing_quote(bytes_, at));
        name = bytes_.substr(opening + 1, at - opening - 1);
      } else if (!is_opening(bytes_[at])) {
        close(at);
      } else if (!open_.empty() && bytes_[open_.back().span.begin] == '{' && skips_(name, open_.size())) {
        at = skip(at);
      } else if (open_.size() < max_nesting) {
        open_.push_back({.span = {.begin = at, .line = line_at(at)}});
      } else {
        break;
      }
    }
    return std::move(text_.append(bytes_.substr(copied_)));
  }

 private:
  struct Open {
    TextSpan span = {};
    std::vector<std::size_t> skipped = {};
  };

  // The places rise from call to call.
  std::size_t line_at(std::size_t at) {
    const std::string_view passed = bytes_.substr(counted_, at - counted_);
    counted_ = at;
    return line_ += static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'));
  }

  void close(std::size_t at) {
    if (open_.empty()) return;
    Open& last = open_.back();
    last.span.size = at + 1 - last.span.begin;
    for (const std::size_t index : last.skipped) skipped_[index].owner = last.span;
    open_.pop_back();
  }

  // Returns where the value ends. One that does not end is left for the parser to refuse.
  std::size_t skip(std::size_t begin) {
    std::size_t at = begin;
    for (std::size_t depth = 1; depth > 0;) {
      at = next_mark(bytes_, at + 1);
      if (at >= bytes_.size()) return at;
      if (bytes_[at] == '"') {
        at = closing_quote(bytes_, at);
      } else {
        depth = is_opening(bytes_[at]) ? depth + 1 : depth - 1;
      }
    }
    text_.append(bytes_.substr(copied_, begin - copied_)).append('[' + std::to_string(skipped_.size()) + ']');
    copied_ = at + 1;
    open_.back().skipped.push_back(skipped_.size());
    skipped_.push_back({.value = {begin, copied_ - begin, line_at(begin)}});
    return at;
  }

  std::string_view bytes_;
  JsonOutline::Skips skips_;
  std::vector<SkippedJson>& skipped_;
  std::vector<Open> open_;
  std::string text_;
  std::size_t copied_ = 0;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

// Only the whole document tells the line of a fault.
Json parse_outline(std::string_view bytes, JsonOutline::Skips skips, std::vector<SkippedJson>& skipped) {
  try {
    return Json::parse(Outliner(bytes, skips, skipped).copy());
  } catch (const Refusal&) {
    Json::parse(bytes);
    throw;
  }
}

}  // namespace

JsonOutline::JsonOutline(std::string_view bytes, Skips skips) : root_(parse_outline(bytes, skips, skipped_)) {}

// A name that is spelt with escapes was not skipped, and may hold anything.
const SkippedJson* JsonOutline::skipped(const Json& member) const {
  if (!member.is_array()) return nullptr;
  const std::uint64_t index = member.item(0).whole();
  member.expect(index < skipped_.size(), "a name without escapes");
  return &skipped_[static_cast<std::size_t>(index)];
}

}  // namespace sidle::levels
