#include "json_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <nlohmann/json.hpp>

#include "failure.hpp"

namespace sidle::cli {
namespace {

using nlohmann::json;

void check_size(const std::filesystem::path& path, std::uintmax_t bytes) {
  if (bytes <= max_json_mebibytes << 20U) return;
  throw Failure(path, "is larger than the limit of " + std::to_string(max_json_mebibytes) + " MiB");
}

// Reads in pieces, because a pipe has no size to ask for.
std::string read_text(const std::filesystem::path& path) {
  std::error_code unknown;
  if (is_directory(path, unknown)) throw Failure(path, "is a folder, not a file");
  if (const std::uintmax_t size = file_size(path, unknown); !unknown) check_size(path, size);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Failure(path, "cannot be read: " + std::generic_category().message(errno));
  std::string text;
  std::array<char, 1U << 16U> piece;
  while (file.read(piece.data(), piece.size()).gcount() > 0) {
    const auto count = static_cast<std::size_t>(file.gcount());
    check_size(path, text.size() + count);
    text.append(piece.data(), count);
  }
  return text;
}

// The parser's own builder has no limit on nesting, and lets the last of two equal names win in silence.
class StrictBuilder final : public json::json_sax_t {
 public:
  StrictBuilder(const std::filesystem::path& path, std::string_view text, const ListLimits& limits, json& root)
      : path_(path), text_(text), limits_(limits), next_(&root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [member, is_new] = open_.back().value->emplace(name, nullptr);
    open_.back().key = name;
    if (!is_new) throw Failure(path_, place() + ": is given twice");
    next_ = &*member;
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/, const json::exception& error) override {
    const auto line = std::ranges::count(text_.substr(0, std::max<std::size_t>(offset, 1) - 1), '\n') + 1;
    throw Failure(path_, "line " + std::to_string(line) + ": not valid JSON: " + cause_in(error.what()));
  }

 private:
  struct Container {
    json* value = nullptr;
    std::string key = {};
  };

  // The parser's message has a code before the cause, and may end with any amount of the file.
  static std::string cause_in(std::string_view message) {
    constexpr std::size_t longest = 120;
    message = message.substr(0, message.find("; last read"));
    if (message.ends_with("invalid literal"))
      return "it allows no comments, NaN, Infinity or words without double quotes";
    const std::size_t dash = message.find(" - ");
    return std::string(message.substr(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3, longest));
  }

  json& next_slot() {
    if (open_.empty() || !open_.back().value->is_array()) return *next_;
    if (open_.size() == 2) check_room_in(open_.front().key, *open_.back().value);
    return open_.back().value->emplace_back();
  }

  void check_room_in(const std::string& name, const json& list) const {
    const auto limit = limits_.find(name);
    if (limit == limits_.end() || list.size() < limit->second) return;
    throw Failure(path_, name + ": is longer than the limit of " + std::to_string(limit->second));
  }

  bool add(json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(json container) {
    if (open_.size() == max_json_nesting) {
      throw Failure(path_, "is nested deeper than the limit of " + std::to_string(max_json_nesting) + " levels");
    }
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

  const std::filesystem::path& path_;
  std::string_view text_;
  const ListLimits& limits_;
  json* next_;
  std::vector<Container> open_;
};

}  // namespace

json read_json(const std::filesystem::path& path, const ListLimits& limits) {
  const std::string text = read_text(path);
  if (text.empty()) throw Failure(path, "is empty");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) throw Failure(path, "is UTF-16; save it as UTF-8");
  json root;
  StrictBuilder builder(path, text, limits, root);
  json::sax_parse(text, &builder);
  return root;
}

}  // namespace sidle::cli
