// A sparse table in two dimensions, whose copies share all that they have not changed.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sidle::detail {

/// A value, or none, that is copied only when one of its sharers edits it. Each copy may be used on a thread of its
/// own.
template <class T>
class CopyOnWrite {
 public:
  CopyOnWrite() = default;
  CopyOnWrite(const CopyOnWrite& other) : node_(other.node_) {
    if (node_ != nullptr) node_->users.fetch_add(1, std::memory_order_relaxed);
  }
  CopyOnWrite(CopyOnWrite&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  CopyOnWrite& operator=(CopyOnWrite other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~CopyOnWrite() { release(node_); }

  const T* get() const { return node_ != nullptr ? &node_->value : nullptr; }
  const T* operator->() const { return &node_->value; }

  /// Whether an edit would allocate nothing.
  bool is_own() const { return node_ != nullptr && node_->users.load(std::memory_order_acquire) == 1; }

  /// None becomes `T{}`.
  T& edit() {
    if (!is_own()) release(std::exchange(node_, node_ != nullptr ? new Node{node_->value} : new Node{}));
    return node_->value;
  }

 private:
  struct Node {
    T value = {};
    std::atomic<std::uint32_t> users = 1;
  };

  static void release(Node* node) {
    if (node != nullptr && node->users.fetch_sub(1, std::memory_order_acq_rel) == 1) delete node;
  }

  Node* node_ = nullptr;
};

/// A chunk takes memory once it is edited, and so does the list of its row.
template <class Chunk>
class Chunks {
 public:
  Chunks() = default;
  Chunks(std::size_t columns, std::size_t rows) : columns_(columns), rows_(columns != 0 ? rows : 0) {}

  std::size_t columns() const { return columns_; }
  std::size_t rows() const { return rows_.size(); }

  /// Null for a chunk that was never edited.
  const Chunk* find(std::size_t column, std::size_t row) const {
    const CopyOnWrite<Chunk>* const chunks = rows_[row].chunks;
    return chunks != nullptr ? chunks[column].get() : nullptr;
  }

  Chunk& edit(std::size_t column, std::size_t row) {
    if (!rows_[row].list.is_own()) allocated_bytes_ += list_bytes();
    std::vector<CopyOnWrite<Chunk>>& list = rows_[row].list.edit();
    list.resize(columns_);
    rows_[row].chunks = list.data();
    if (!list[column].is_own()) allocated_bytes_ += chunk_bytes;
    return list[column].edit();
  }

  /// Whether both have the very same chunks in a row. The other is of the same size, or has no rows.
  bool shares_row(const Chunks& other, std::size_t row) const {
    return rows_[row].chunks == (other.rows_.empty() ? nullptr : other.rows_[row].chunks);
  }

  // These three are counted as on a 64-bit platform, so that all platforms agree.

  /// What a copy takes.
  std::uint64_t copy_bytes() const { return std::uint64_t{16} * rows_.size(); }
  /// What all edits have taken, with those of the tables that it was copied from.
  std::uint64_t allocated_bytes() const { return allocated_bytes_; }
  /// With what it shares.
  std::uint64_t memory_bytes() const {
    std::uint64_t bytes = copy_bytes();
    for (const Row& row : rows_) {
      if (row.chunks == nullptr) continue;
      bytes += list_bytes();
      for (const CopyOnWrite<Chunk>& chunk : *row.list.get()) bytes += chunk.get() != nullptr ? chunk_bytes : 0;
    }
    return bytes;
  }

 private:
  struct Row {
    CopyOnWrite<std::vector<CopyOnWrite<Chunk>>> list = {};
    const CopyOnWrite<Chunk>* chunks = nullptr;  // those of the list, which spares `find` a load
  };

  static constexpr std::uint64_t chunk_bytes = sizeof(Chunk) + 24;
  std::uint64_t list_bytes() const { return std::uint64_t{8} * columns_ + 64; }

  std::size_t columns_ = 0;
  std::vector<Row> rows_;
  std::uint64_t allocated_bytes_ = 0;
};

}  // namespace sidle::detail
