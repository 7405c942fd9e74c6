// Splits OBJ text into statements and words.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace sidle::levels {

/// A statement is a line, or several that are joined by backslashes. Lines end in LF, CRLF or CR.
class ObjWords {
 public:
  explicit ObjWords(std::string_view text) : text_(text) {}

  bool finished() const { return at_ == text_.size(); }
  std::size_t line() const { return line_; }

  /// The statement's next word; empty at its end or at a comment.
  std::string_view word() {
    skip_blanks();
    const std::size_t start = at_;
    if (peek() == '#') return {};
    while (!is_blank(peek()) && !at_line_end() && !at_comment() && !at_continuation()) ++at_;
    return text_.substr(start, at_ - start);
  }

  /// The rest of the statement, as a name. It may hold spaces, and a `#`, as "Material #25" does. A backslash that ends
  /// a word is part of it, as in a Windows path. It is valid while the `ObjWords` live.
  std::string_view name() {
    std::string_view part = rest_of_line();
    if (!is_continued(part)) return part;
    std::string& joined = joined_names_.emplace_back();
    for (; is_continued(part); part = rest_of_line()) {
      joined.append(without_last_blanks(part.substr(0, part.size() - 1))).push_back(' ');
      next_line();
    }
    return without_last_blanks(joined.append(part));
  }

  /// Passes over the rest of the statement. A comment is never continued.
  void skip() {
    for (std::string_view rest = rest_of_line(); is_continued(rest); rest = rest_of_line()) {
      if (rest.find('#') != std::string_view::npos) return;
      next_line();
    }
  }

  void next_line() {
    while (!at_line_end()) ++at_;
    if (peek() == '\r') ++at_;
    if (!finished() && peek() == '\n') ++at_;
    ++line_;
  }

 private:
  static bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v'; }
  static bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

  static bool is_continued(std::string_view line) {
    return line.size() > 1 && line.back() == '\\' && is_blank(line[line.size() - 2]);
  }

  static std::string_view without_last_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
  }

  std::string_view rest_of_line() {
    skip_blanks();
    const std::size_t start = at_;
    while (!at_line_end()) ++at_;
    return without_last_blanks(text_.substr(start, at_ - start));
  }

  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }
  bool at_line_end() const { return ends_line(peek()); }

  // Within a word. Old Windows programs print what is not finite as "1.#INF" or "-1.#IND", which must not pass for 1.
  bool at_comment() const { return peek() == '#' && !(text_[at_ - 1] == '.' && peek(1) >= 'A' && peek(1) <= 'Z'); }

  bool at_continuation() const {
    if (peek() != '\\') return false;
    std::size_t ahead = 1;
    while (is_blank(peek(ahead))) ++ahead;
    return ends_line(peek(ahead));
  }

  void skip_blanks() {
    while (true) {
      while (is_blank(peek())) ++at_;
      if (!at_continuation()) return;
      next_line();
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::deque<std::string> joined_names_;
};

}  // namespace sidle::levels
