#include "levels/refusal.hpp"

#include <new>

#include "levels/text.hpp"

namespace sidle::levels {
namespace {

constexpr std::size_t longest_quote = 100;

std::string current_cause() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "there is not enough memory to load it";
  } catch (const std::exception& exception) {
    return exception.what();
  } catch (...) {
    return "a callback threw an exception";
  }
}

}  // namespace

std::string in_quotes(std::string_view text) {
  return '"' + std::string(text.substr(0, longest_quote)) + (text.size() > longest_quote ? "...\"" : "\"");
}

Error current_error(const std::filesystem::path& path) { return {printable(to_utf8(path) + ": " + current_cause())}; }

}  // namespace sidle::levels
