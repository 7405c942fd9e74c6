// The values of a JSON document, in a few arrays: a tree of nodes on the heap takes as long to build as to parse.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sidle::levels {

struct JsonTree {
  enum class Kind : std::uint32_t { null, flag, whole, negative, fraction, string, array, object };

  /// A part of one of the lists below.
  struct Part {
    std::uint32_t begin;
    std::uint32_t size;
  };

  struct Node {
    union {
      std::uint64_t whole;  // also of a flag
      std::int64_t negative;
      double fraction;
      Part part;  // of `letters`, `items` or `members`
    };
    std::uint32_t parent;
    std::uint32_t rank : 29;  // among the items or members of that
    Kind kind : 3;

    void set_rank(std::size_t index) { rank = index & 0x1FFF'FFFFU; }
    bool is_number() const { return kind == Kind::whole || kind == Kind::negative || kind == Kind::fraction; }
    double number() const {
      if (kind == Kind::fraction) return fraction;
      return kind == Kind::whole ? static_cast<double>(whole) : static_cast<double>(negative);
    }
  };

  struct Member {
    Part name;
    std::uint32_t node;
  };

  /// The members of a larger object are sorted by name. Either way, of two with one name the later counts.
  static constexpr std::size_t most_unsorted = 32;

  std::string root_place = {};
  std::vector<Node> nodes = {};  ///< The root comes first.
  std::vector<std::uint32_t> items = {};
  std::vector<Member> members = {};
  std::string letters = {};

  std::string_view text(Part part) const { return {letters.data() + part.begin, part.size}; }
  std::span<const std::uint32_t> items_of(const Node& array) const {
    return {items.data() + array.part.begin, array.part.size};
  }
  std::span<const Member> members_of(const Node& object) const {
    return {members.data() + object.part.begin, object.part.size};
  }
};

}  // namespace sidle::levels
