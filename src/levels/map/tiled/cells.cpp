#include "levels/map/tiled/cells.hpp"

#include "levels/base64.hpp"
#include "levels/little_endian.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/gid.hpp"
#include "levels/map/tiled/inflate.hpp"
#include "levels/map/tiled/number_list.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr std::size_t gid_bytes = 4;
constexpr std::size_t least_bytes_of_a_number = 2;  // a digit and a comma

// Decodes one chunk, or a layer without any.
class BlockReader {
 public:
  BlockReader(const CellRange& range, RowWriter& writer, Budgets& budgets)
      : range_(range), writer_(writer), budgets_(budgets) {
    writer.begin(range);
  }

  void read(const Element& block, const Element& layer) {
    const std::string_view encoding = layer.text("encoding");
    if (block.encoded_cells.empty()) {
      budgets_.earn(block.cells.size() * least_bytes_of_a_number);
      if (block.cells.size() > range_.count()) check_cell_count(block.cells.size(), range_.width(), range_.height());
      for (const std::uint32_t gid : block.cells) add(gid);
    } else if (encoding == "csv") {
      read_csv(block.encoded_cells);
    } else if (encoding == "base64") {
      read_base64(block.encoded_cells, layer.text("compression"));
    } else {
      throw Refusal("the encoding " + in_quotes(encoding) + " is not csv or base64");
    }
    if (block.has_all_cells) return check_cell_count(count_, range_.width(), range_.height());
    while (count_ > 0 && count_ % range_.width() != 0) add(0);
  }

 private:
  [[noreturn]] void refuse_surplus() const {
    throw Refusal("there are more cells than the " + std::to_string(range_.count()) +
                  " that its width and height make");
  }

  void add(std::uint32_t gid) {
    ++count_;
    writer_.add(tile_of(gid));
  }

  void add_bytes(std::string_view bytes, std::size_t stored_size) {
    budgets_.earn(stored_size);
    if (bytes.size() % gid_bytes != 0) throw Refusal("the data ends in the middle of a cell");
    for (std::size_t at = 0; at < bytes.size(); at += gid_bytes) add(little_endian({&bytes[at], gid_bytes}));
  }

  void read_csv(std::string_view text) {
    for (NumberList list(text); !list.empty();) {
      if (count_ == range_.count()) refuse_surplus();
      budgets_.earn(least_bytes_of_a_number);
      add(list.take_word());
    }
  }

  void read_base64(std::string_view text, std::string_view compression) {
    const auto size = static_cast<std::size_t>(range_.count()) * gid_bytes;
    const std::size_t most = compression.empty() ? size : text.size();
    const std::string bytes = decode_base64(text, most);
    if (bytes.size() > most) refuse_surplus();
    if (compression.empty()) return add_bytes(bytes, bytes.size());
    inflate_pieces(bytes, compression, size,
                   [&](std::string_view piece, std::size_t stored) { add_bytes(piece, stored); });
  }

  CellRange range_;
  RowWriter& writer_;
  Budgets& budgets_;
  std::uint64_t count_ = 0;
};

std::int64_t integer_or_zero(const Element& element, std::string_view name) {
  return element.has(name) ? element.integer(name) : 0;
}

// A layer's own x and y move all its cells. In JSON, the cells of a layer without chunks have a start too.
CellRange range_of(const Element& block, const Element& layer, Reading& reading) {
  const bool is_chunk = block.tag == "chunk";
  const auto start = [&](const std::string& axis) {
    const std::int64_t own = is_chunk ? block.integer(axis) : 0;
    const std::int64_t moved = integer_or_zero(layer, axis) + (is_chunk ? 0 : integer_or_zero(layer, "start" + axis));
    const std::int64_t cell = moved != 0 && reading.corrects() ? own + moved : own;
    within(block.place, [&] { as_coordinate(static_cast<double>(cell)); });
    return cell;
  };
  const std::int64_t x = start("x");
  const std::int64_t y = start("y");
  const CellRange range = {x, y, x + block.integer("width"), y + block.integer("height")};
  if (range.end_x < x || range.end_y < y) block.refuse("the width or the height is negative");
  return range;
}

bool has_data(const Element& block) { return !block.cells.empty() || !block.encoded_cells.empty(); }

std::vector<const Element*> blocks_of(const Element& element, bool infinite) {
  std::vector<const Element*> blocks;
  for (const Element& child : element.children) {
    if (child.tag == "chunk") blocks.push_back(&child);
  }
  if (blocks.empty() && (has_data(element) || !infinite)) blocks.push_back(&element);
  return blocks;
}

}  // namespace

void declare_tile_layer(const Element& element, bool infinite, Budgets& budgets) {
  CellRange all;
  for (const Element* block : blocks_of(element, infinite)) {
    const CellRange range = range_of(*block, element, budgets.reading);
    if (has_data(*block)) within(block->place, [&] { budgets.cells.take(range.count()); });
    all.include(range);
  }
  for (const std::uint64_t side : {all.width(), all.height()}) within(element.place, [&] { as_side(side); });
}

void read_tile_layer(const Element& element, bool infinite, MapLayer& layer, Budgets& budgets) {
  RowWriter writer(budgets);
  CellRange all;
  for (const Element* block : blocks_of(element, infinite)) {
    const CellRange range = range_of(*block, element, budgets.reading);
    within(block->place, [&] { BlockReader(range, writer, budgets).read(*block, element); });
    all.include(range);
  }
  TileRows::assign(layer, std::move(writer).finish());
  TileRows::resize(layer, all);
}

}  // namespace sidle::levels
