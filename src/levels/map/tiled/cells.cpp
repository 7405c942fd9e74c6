#include "levels/map/tiled/cells.hpp"

#include <algorithm>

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

[[noreturn]] void refuse_surplus(std::size_t count) {
  throw Refusal("there are more cells than the " + std::to_string(count) + " that its width and height make");
}

std::vector<std::uint32_t> from_csv(std::string_view text, std::size_t count) {
  std::vector<std::uint32_t> gids;
  for (NumberList list(text); !list.empty();) {
    if (gids.size() == count) refuse_surplus(count);
    gids.push_back(list.take_word());
  }
  return gids;
}

std::vector<std::uint32_t> from_base64(std::string_view text, std::string_view compression, std::size_t count) {
  const std::size_t most = compression.empty() ? count * gid_bytes : text.size();
  std::string bytes = decode_base64(text, most);
  if (bytes.size() > most) refuse_surplus(count);
  if (!compression.empty()) bytes = inflated(bytes, compression, count * gid_bytes);
  if (bytes.size() % gid_bytes != 0) throw Refusal("the data ends in the middle of a cell");
  std::vector<std::uint32_t> gids(bytes.size() / gid_bytes);
  for (std::size_t i = 0; i < gids.size(); ++i) gids[i] = little_endian({&bytes[i * gid_bytes], gid_bytes});
  return gids;
}

// `block` is a chunk of the layer, or the layer itself.
std::vector<std::uint32_t> gids_of(const Element& block, const Element& layer, std::size_t count) {
  const std::string_view encoding = layer.text("encoding");
  if (block.encoded_cells.empty()) return block.cells;
  if (encoding == "csv") return from_csv(block.encoded_cells, count);
  if (encoding == "base64") return from_base64(block.encoded_cells, layer.text("compression"), count);
  throw Refusal("the encoding " + in_quotes(encoding) + " is not csv or base64");
}

CellRange range_of(const Element& block) {
  const bool is_chunk = block.tag == "chunk";
  const std::int64_t x = is_chunk ? block.integer("x") : 0;
  const std::int64_t y = is_chunk ? block.integer("y") : 0;
  const CellRange range = {x, y, x + block.integer("width"), y + block.integer("height")};
  if (range.end_x < x || range.end_y < y) block.refuse("the width or the height is negative");
  return range;
}

struct Block {
  CellRange range;
  std::vector<std::uint32_t> gids;
};

Block read_block(const Element& element, const Element& layer) {
  const CellRange range = range_of(element);
  return within(element.place, [&] {
    const std::uint64_t count = range.width() * range.height();
    Block block = {range, gids_of(element, layer, static_cast<std::size_t>(count))};
    check_cell_count(block.gids.size(), range.width(), range.height());
    return block;
  });
}

void copy_block(const Block& block, MapLayer& layer) {
  const CellRange& range = block.range;
  auto gid = block.gids.begin();
  for (std::int64_t y = range.y; gid != block.gids.end(); ++y) {
    const auto row = layer.tiles.begin() + ((y - layer.first_cell.y) * layer.width + range.x - layer.first_cell.x);
    const auto row_end = gid + static_cast<std::ptrdiff_t>(range.width());
    std::transform(gid, row_end, row, tile_of);
    gid = row_end;
  }
}

std::vector<const Element*> blocks_of(const Element& element, bool infinite) {
  std::vector<const Element*> blocks;
  for (const Element& child : element.children) {
    if (child.tag == "chunk") blocks.push_back(&child);
  }
  const bool has_cells = !element.cells.empty() || !element.encoded_cells.empty();
  if (blocks.empty() && (has_cells || !infinite)) blocks.push_back(&element);
  return blocks;
}

}  // namespace

void CellRange::include(const CellRange& other) {
  if (other.empty()) return;
  if (empty()) *this = other;
  *this = {std::min(x, other.x), std::min(y, other.y), std::max(end_x, other.end_x), std::max(end_y, other.end_y)};
}

CellRange used_cells(const MapLayer& layer) {
  CellRange used;
  for (std::int64_t i = 0; i < std::ssize(layer.tiles); ++i) {
    if (layer.tiles[static_cast<std::size_t>(i)].id == 0) continue;
    const std::int64_t x = layer.first_cell.x + i % layer.width;
    const std::int64_t y = layer.first_cell.y + i / layer.width;
    used.include({x, y, x + 1, y + 1});
  }
  return used;
}

void declare_tile_layer(const Element& element, bool infinite, Budgets& budgets) {
  CellRange all;
  for (const Element* block : blocks_of(element, infinite)) {
    const CellRange range = range_of(*block);
    within(block->place, [&] { budgets.decoded_cells.take(range.width() * range.height()); });
    all.include(range);
  }
  within(element.place, [&] { declare_cells(all.width(), all.height(), budgets); });
}

void read_tile_layer(const Element& element, bool infinite, MapLayer& layer) {
  std::vector<Block> blocks;
  CellRange all;
  for (const Element* block : blocks_of(element, infinite)) {
    all.include(blocks.emplace_back(read_block(*block, element)).range);
  }
  layer.first_cell = all.first();
  make_room(layer, all.width(), all.height());
  for (const Block& block : blocks) copy_block(block, layer);
}

}  // namespace sidle::levels
