/// @file
/// The tiles of a map's layer. Link `sidle::maps` to use these.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <vector>

#include <sidle/tile_grid.hpp>

namespace sidle {

namespace detail {

struct TileRows;

template <class Tiles>
class TileIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Tile;
  using difference_type = std::int64_t;
  using pointer = const Tile*;
  using reference = const Tile&;

  TileIterator() = default;
  TileIterator(const Tiles* tiles, difference_type index) : tiles_(tiles), index_(index) {}

  reference operator[](difference_type step) const { return (*tiles_)[static_cast<std::uint64_t>(index_ + step)]; }
  reference operator*() const { return (*this)[0]; }
  pointer operator->() const { return &**this; }

  TileIterator& operator+=(difference_type step) { return *this = *this + step; }
  TileIterator& operator-=(difference_type step) { return *this += -step; }
  TileIterator& operator++() { return *this += 1; }
  TileIterator& operator--() { return *this -= 1; }
  TileIterator operator++(int) { return ++*this - 1; }
  TileIterator operator--(int) { return --*this + 1; }

  friend TileIterator operator+(TileIterator at, difference_type step) { return {at.tiles_, at.index_ + step}; }
  friend TileIterator operator+(difference_type step, TileIterator at) { return at + step; }
  friend TileIterator operator-(TileIterator at, difference_type step) { return at + -step; }
  friend difference_type operator-(TileIterator a, TileIterator b) { return a.index_ - b.index_; }
  friend bool operator==(TileIterator a, TileIterator b) { return a.index_ == b.index_; }
  friend std::strong_ordering operator<=>(TileIterator a, TileIterator b) { return a.index_ <=> b.index_; }

 private:
  const Tiles* tiles_ = nullptr;
  difference_type index_ = 0;
};

}  // namespace detail

/// The cells of a layer, row by row. It reads like a constant `std::vector<Tile>`, but empty and repeated cells take no
/// memory, and copies share the rest.
class LayerTiles {
 public:
  /// What a cell holds.
  using value_type = Tile;
  /// Goes through all cells, empty ones too.
  using const_iterator = detail::TileIterator<LayerTiles>;

  /// The layer's width times its height.
  std::uint64_t size() const { return static_cast<std::uint64_t>(width_) * static_cast<std::uint64_t>(height_); }
  /// Whether there are no cells, as in a layer of objects.
  bool empty() const { return size() == 0; }
  /// What the cell with this index holds. Past the last, an empty tile.
  const Tile& operator[](std::uint64_t index) const;
  /// The same.
  const Tile& at(std::uint64_t index) const { return (*this)[index]; }
  /// At the first cell.
  const_iterator begin() const { return {this, 0}; }
  /// Past the last cell.
  const_iterator end() const { return {this, static_cast<std::int64_t>(size())}; }

  /// Visits the cells that are not empty, row by row, and spends no time on the gaps between them.
  /// A cell is the map's, as `MapLayer::tile` takes it.
  void for_each(const std::function<void(Cell cell, Tile tile)>& visit) const;

  /// A copy that can be edited, at 8 bytes for each cell.
  operator std::vector<Tile>() const { return {begin(), end()}; }

  /// Whether they have as many cells, and each holds the same.
  friend bool operator==(const LayerTiles& a, const LayerTiles& b);

 private:
  friend struct detail::TileRows;
  std::shared_ptr<const detail::TileRows> rows_;
  Cell first_ = {};
  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
};

}  // namespace sidle
