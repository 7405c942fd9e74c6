#include "levels/map/tile_rows.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "levels/map/draft.hpp"
#include "levels/map/gid.hpp"

namespace sidle {
namespace {

using detail::TileRows;

constexpr Tile no_tile = {};
constexpr std::size_t memory_of_a_tree_node = 80;

bool lies_before(const TileRows::Place& a, const TileRows::Place& b) { return levels::RowByRow()(a.first, b.first); }

}  // namespace

bool TileRows::RowOrder::operator()(const Row& a, const Row& b) const {
  if (a.size() != b.size()) return a.size() < b.size();
  const auto same = [](const Run& one, const Run& other) { return one.end == other.end && one.tile == other.tile; };
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), same);
  const auto key = [](const Run& run) { return std::tuple(run.end, run.tile.id, levels::flip_bits_of(run.tile)); };
  return in_a != a.end() && key(*in_a) < key(*in_b);
}

const Tile& TileRows::at(Cell cell) const {
  const auto after = std::upper_bound(places.begin(), places.end(), Place{.first = cell}, lies_before);
  if (after == places.begin()) return no_tile;
  const Place& place = *std::prev(after);
  if (place.first.y != cell.y || place.end() <= cell.x) return no_tile;
  const auto ends_before = [&](const Run& run) { return place.first.x + run.end <= cell.x; };
  return std::partition_point(place.row->begin(), place.row->end(), ends_before)->tile;
}

levels::CellRange TileRows::used() const {
  levels::CellRange range;
  for (const auto& [first, row] : places) {
    const std::int32_t start = row->front().tile.id == 0 ? row->front().end : 0;
    const std::int32_t end = (*row)[row->size() - (row->back().tile.id == 0 ? 2 : 1)].end;
    range.include({first.x + start, first.y, first.x + end, first.y + 1});
  }
  return range;
}

const TileRows& TileRows::of(const LayerTiles& tiles) {
  static const TileRows none;
  return tiles.rows_ ? *tiles.rows_ : none;
}

void TileRows::assign(MapLayer& layer, std::shared_ptr<const TileRows> rows) { layer.tiles.rows_ = std::move(rows); }

void TileRows::resize(MapLayer& layer, const levels::CellRange& range) {
  layer.tiles.first_ = layer.first_cell = range.first();
  layer.tiles.width_ = layer.width = levels::as_side(range.width());
  layer.tiles.height_ = layer.height = levels::as_side(range.height());
}

const Tile& LayerTiles::operator[](std::uint64_t index) const {
  if (index >= size()) return no_tile;
  const auto width = static_cast<std::uint64_t>(width_);
  const Cell step = {static_cast<std::int32_t>(index % width), static_cast<std::int32_t>(index / width)};
  return TileRows::of(*this).at({first_.x + step.x, first_.y + step.y});
}

void LayerTiles::for_each(const std::function<void(Cell cell, Tile tile)>& visit) const {
  for (const TileRows::Place& place : TileRows::of(*this).places) {
    place.for_each_run([&](std::int32_t first, std::int32_t end, Tile tile) {
      for (std::int32_t x = first; x < end; ++x) visit({x, place.first.y}, tile);
    });
  }
}

bool operator==(const LayerTiles& a, const LayerTiles& b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

namespace levels {

void RowWriter::begin(const CellRange& range) {
  next_ = range.first();
  width_ = as_side(range.width());
  column_ = 0;
  row_.clear();
}

void RowWriter::add(Cell cell, Tile tile) {
  begin({cell.x, cell.y, cell.x + 1, cell.y + 1});
  add(tile);
}

void RowWriter::end_row() {
  // A row that is known takes no memory for its runs, but it does take time.
  budgets_.memory.take(2 * (sizeof(TileRows::Place) + row_.size()));
  unsorted_.push_back({next_, kept(row_)});
  ++next_.y;
  column_ = 0;
  row_.clear();
}

const TileRows::Row* RowWriter::kept(const TileRows::Row& row) {
  const auto found = rows_->rows.find(row);
  if (found != rows_->rows.end()) return &*found;
  budgets_.memory.take(memory_of_a_tree_node + row.size() * sizeof(TileRows::Run));
  return &*rows_->rows.insert(row).first;
}

std::shared_ptr<const TileRows> RowWriter::finish() && {
  const auto lies_higher = [](const TileRows::Place& a, const TileRows::Place& b) { return a.first.y < b.first.y; };
  if (!std::is_sorted(unsorted_.begin(), unsorted_.end(), lies_higher)) {
    std::stable_sort(unsorted_.begin(), unsorted_.end(), lies_higher);
  }
  std::vector<TileRows::Place> line;
  while (!unsorted_.empty()) {
    line.push_back(unsorted_.front());
    unsorted_.pop_front();
    if (!unsorted_.empty() && unsorted_.front().first.y == line.front().first.y) continue;
    add_line(line);
    line.clear();
  }
  return std::move(rows_);
}

// All places of one row of the layer, in the order in which they came.
void RowWriter::add_line(std::span<const TileRows::Place> line) {
  if (line.size() == 1) return add_place(line.front());
  std::vector<TileRows::Place> sorted(line.begin(), line.end());
  std::sort(sorted.begin(), sorted.end(), lies_before);
  const auto overlap = [](const TileRows::Place& a, const TileRows::Place& b) { return a.end() > b.first.x; };
  if (std::adjacent_find(sorted.begin(), sorted.end(), overlap) != sorted.end()) sorted = {painted(line)};
  for (const TileRows::Place& place : sorted) add_place(place);
}

void RowWriter::add_place(const TileRows::Place& place) {
  if (place.row->size() > 1 || place.row->front().tile.id != 0) rows_->places.push_back(place);
}

TileRows::Place RowWriter::painted(std::span<const TileRows::Place> line) {
  std::map<std::int32_t, Tile> starts;  // a tile holds up to the next start
  for (const auto& [first, row] : line) {
    budgets_.memory.take(row->size() * memory_of_a_tree_node);
    const std::int32_t end = first.x + row->back().end;
    const auto after = starts.upper_bound(end);
    const Tile beyond = after == starts.begin() ? no_tile : std::prev(after)->second;
    starts.erase(starts.lower_bound(first.x), after);
    std::int32_t start = first.x;
    for (const TileRows::Run& run : *row) starts[std::exchange(start, first.x + run.end)] = run.tile;
    starts[end] = beyond;
  }
  const Cell first = {starts.begin()->first, line.front().first.y};
  TileRows::Row row;
  for (auto start = starts.begin(); std::next(start) != starts.end(); ++start) {
    if (row.empty() || row.back().tile != start->second) row.push_back({.tile = start->second});
    row.back().end = std::next(start)->first - first.x;
  }
  return {first, kept(row)};
}

}  // namespace levels
}  // namespace sidle
