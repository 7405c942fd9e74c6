#include "levels/map/tiled/number_list.hpp"

#include <algorithm>
#include <charconv>

#include "levels/number.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"
#include "levels/word.hpp"

namespace sidle::levels {
namespace {

bool is_gap(char letter) { return letter == ',' || is_white_space(letter); }

std::string_view before_gap(std::string_view text) {
  return text.substr(0, static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_gap) - text.begin()));
}

}  // namespace

void NumberList::skip_gap() {
  while (!rest_.empty() && is_gap(rest_.front())) rest_.remove_prefix(1);
}

double NumberList::take() {
  if (empty()) throw Refusal("expected a number, found nothing");
  const std::string_view text = before_gap(rest_);
  const std::optional<double> number = parse_number<double>(text);
  if (!number) throw Refusal("expected a number, found " + in_quotes(text));
  rest_.remove_prefix(text.size());
  skip_gap();
  return *number;
}

std::uint32_t NumberList::take_word() {
  // Nearly all are plain digits, which take a third of the time.
  std::uint32_t plain = 0;
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), plain);
  const auto length = static_cast<std::size_t>(end - rest_.data());
  if (error == std::errc() && length < rest_.size() && is_gap(rest_[length])) {
    rest_.remove_prefix(length);
    skip_gap();
    return plain;
  }
  const std::string_view before = rest_;
  if (const std::optional<std::uint32_t> word = as_word(take())) return *word;
  throw Refusal("expected a whole number of 32 bits, found " + in_quotes(before_gap(before)));
}

}  // namespace sidle::levels
