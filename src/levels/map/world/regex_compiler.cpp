// From the text of a regular expression to its program.
#include <algorithm>

#include "levels/map/world/regex.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

using Ranges = Regex::Ranges;

constexpr std::size_t longest_pattern = 256;  // which also bounds the depth of recursion
constexpr int longest_program = 4096;

Ranges all_but(Ranges ranges) {
  std::sort(ranges.begin(), ranges.end());
  Ranges others;
  char32_t next = 0;
  for (const auto& [first, last] : ranges) {
    if (first > next) others.emplace_back(next, first - 1);
    next = std::max<char32_t>(next, last + 1);
  }
  others.emplace_back(next, U'\U0010FFFF');
  return others;
}

Ranges in_both_cases(const Ranges& ranges) {
  Ranges both = ranges;
  for (const auto& [first, last] : ranges) {
    for (const auto& [from, to] : {std::pair(U'a', U'A'), std::pair(U'A', U'a')}) {
      const char32_t low = std::max(first, from);
      const char32_t high = std::min<char32_t>(last, from + (U'z' - U'a'));
      if (low <= high) both.emplace_back(low - from + to, high - from + to);
    }
  }
  return both;
}

Ranges escaped(char32_t letter) {
  const Ranges digits = {{U'0', U'9'}};
  const Ranges word = {{U'0', U'9'}, {U'A', U'Z'}, {U'_', U'_'}, {U'a', U'z'}};
  const Ranges spaces = {{U'\t', U'\r'}, {U' ', U' '}};
  if (letter == U'd' || letter == U'D') return letter == U'd' ? digits : all_but(digits);
  if (letter == U'w' || letter == U'W') return letter == U'w' ? word : all_but(word);
  if (letter == U's' || letter == U'S') return letter == U's' ? spaces : all_but(spaces);
  if (letter == U'_' || !Regex::is_in_words(letter)) return {{letter, letter}};
  throw Refusal("the escape \\" + std::string(1, static_cast<char>(letter)) + " is not supported");
}

int length_of(const Regex::Program& program) { return static_cast<int>(program.size()); }

void extend(Regex::Program& program, const Regex::Program& more) {
  if (length_of(program) + length_of(more) > longest_program) {
    throw Refusal("with its repeats written out, it is longer than the limit of " + std::to_string(longest_program));
  }
  program.insert(program.end(), more.begin(), more.end());
}

}  // namespace

class Regex::Compiler {
 public:
  Compiler(std::u32string_view pattern, Regex& regex) : rest_(pattern), regex_(regex), ignores_case_(take(U"(?i)")) {}

  Program whole() {
    Program program = choice();
    if (!rest_.empty()) throw Refusal("a ) closes nothing");
    return program;
  }

 private:
  using Kind = Instruction::Kind;

  struct Count {
    int least = 0;
    std::optional<int> most = {};
  };

  bool take(std::u32string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  char32_t next() {
    if (rest_.empty()) throw Refusal("it ends within a (, a [ or an escape");
    const char32_t letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
  }

  Program choice() {
    Program left;
    while (!rest_.empty() && rest_.front() != U'|' && rest_.front() != U')') extend(left, repeated(atom()));
    if (!take(U"|")) return left;
    const Program right = choice();
    Program either = {{Kind::fork, 1, length_of(left) + 2}};
    extend(either, left);
    extend(either, {{Kind::jump, length_of(right) + 1}});
    extend(either, right);
    return either;
  }

  Program atom() {
    if (count()) throw Refusal("a *, +, ? or {n} follows nothing that it could repeat");
    if (take(U"(")) return group();
    if (take(U"^") || take(U"\\A")) return {{Kind::start}};
    if (take(U"$") || take(U"\\z") || take(U"\\Z")) return {{Kind::end}};
    if (take(U"\\b")) return {{Kind::word_edge}};
    if (take(U"\\B")) return {{Kind::no_word_edge}};
    if (take(U".")) return one_of({{U'\n', U'\n'}}, true);
    if (take(U"[")) return set();
    return one_of(letters(), false);
  }

  Program group() {
    const bool captures = !take(U"?:");
    const bool looks_behind = rest_.starts_with(U"?<=") || rest_.starts_with(U"?<!");
    if (captures && !looks_behind && (take(U"?<") || take(U"?P<"))) {
      while (next() != U'>') continue;
    } else if (captures && rest_.starts_with(U'?')) {
      throw Refusal("of the groups that begin with (? only (?:, (?<name> and a leading (?i) are supported");
    }
    const int place = captures ? 2 * static_cast<int>(regex_.captures_++) : 0;
    Program program = choice();
    next();
    if (!captures) return program;
    program.insert(program.begin(), {Kind::save, place});
    extend(program, {{Kind::save, place + 1}});
    return program;
  }

  Ranges letters() {
    const char32_t letter = next();
    return letter == U'\\' ? escaped(next()) : Ranges{{letter, letter}};
  }

  Program set() {
    const auto is_one = [](const Ranges& it) { return it.size() == 1 && it[0].first == it[0].second; };
    const bool is_negated = take(U"^");
    Ranges all;
    while (all.empty() || !take(U"]")) {
      if (rest_.starts_with(U"[:")) throw Refusal("classes such as [:digit:] are not supported; write \\d or 0-9");
      Ranges part = letters();
      if (is_one(part) && !rest_.starts_with(U"-]") && take(U"-")) {
        const Ranges last = letters();
        if (!is_one(last) || last[0].first < part[0].first) throw Refusal("a range in [ ] is out of order");
        part[0].second = last[0].first;
      }
      all.insert(all.end(), part.begin(), part.end());
    }
    return one_of(all, is_negated);
  }

  Program one_of(const Ranges& written, bool is_negated) {
    const Ranges ranges = ignores_case_ ? in_both_cases(written) : written;
    regex_.sets_.push_back(is_negated ? all_but(ranges) : ranges);
    return {{Kind::letter, static_cast<int>(regex_.sets_.size()) - 1}};
  }

  std::optional<int> number() {
    std::optional<int> value;
    while (!rest_.empty() && rest_.front() >= U'0' && rest_.front() <= U'9') {
      value = std::min(value.value_or(0) * 10 + static_cast<int>(next() - U'0'), longest_program + 1);
    }
    return value;
  }

  // A brace that begins no count is a letter.
  std::optional<Count> count() {
    if (take(U"*")) return Count{0};
    if (take(U"+")) return Count{1};
    if (take(U"?")) return Count{0, 1};
    const std::u32string_view before = rest_;
    if (const std::optional<int> least = take(U"{") ? number() : std::nullopt) {
      const std::optional<int> most = take(U",") ? number() : least;
      if (take(U"}")) return Count{*least, most};
    }
    rest_ = before;
    return std::nullopt;
  }

  Program repeated(const Program& once) {
    const std::optional<Count> times = count();
    if (!times) return once;
    if (times->most.value_or(times->least) < times->least) throw Refusal("the numbers in { } are out of order");
    const bool is_lazy = take(U"?");
    const auto optional = [&](const Program& body) {
      const int past = length_of(body) + 1;
      Program program = {{Kind::fork, is_lazy ? past : 1, is_lazy ? 1 : past}};
      extend(program, body);
      return program;
    };
    Program program;
    for (int i = 0; i < times->least; ++i) extend(program, once);
    for (int i = times->least; i < times->most.value_or(0); ++i) extend(program, optional(once));
    if (times->most) return program;
    Program loop = once;
    extend(loop, {{Kind::jump, -length_of(once) - 1}});
    extend(program, optional(loop));
    return program;
  }

  std::u32string_view rest_;
  Regex& regex_;
  bool ignores_case_;
};

Regex::Regex(std::string_view pattern) {
  if (pattern.size() > longest_pattern) {
    throw Refusal("it is longer than the limit of " + std::to_string(longest_pattern) + " bytes");
  }
  program_ = Compiler(code_points(pattern), *this).whole();
}

}  // namespace sidle::levels
