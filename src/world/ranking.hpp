// Listing what a query meets, best first, in the caller's span.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "world/narrow_phase.hpp"
#include "world/order.hpp"

namespace sidle::detail {

/// Keeps the best results that fit in the caller's span, and counts all of them.
template <class Result>
class Ranking {
 public:
  explicit Ranking(std::span<Result> places) : places_(places) {}

  void offer(const Result& result) {
    if (total_++ < places_.size()) {
      kept().back() = result;
    } else if (!places_.empty() && before(result, places_.front())) {
      std::pop_heap(places_.begin(), places_.end(), before);
      places_.back() = result;
    } else {
      return;
    }
    std::push_heap(kept().begin(), kept().end(), before);
  }

  /// Puts the best first, and returns the total.
  std::size_t finish() {
    std::sort_heap(kept().begin(), kept().end(), before);
    return total_;
  }

 private:
  static bool before(const Result& a, const Result& b) { return comes_before(a, b); }
  std::span<Result> kept() const { return places_.first(min(total_, places_.size())); }

  std::span<Result> places_;  // a heap, with the worst on top
  std::size_t total_ = 0;
};

/// `query` has `for_each_hit`. Both return the total, which may be more than fit.
template <class AnyQuery, int D>
std::size_t rank_hits(const AnyQuery& query, std::span<Hit<D>> hits) {
  Ranking ranking(hits);
  query.for_each_hit([&](const CastHit<D>& found) { ranking.offer(found.hit); });
  return ranking.finish();
}

template <class AnyQuery, int D>
std::size_t rank_contacts(const AnyQuery& query, std::span<Contact<D>> contacts) {
  Ranking ranking(contacts);
  query.for_each_hit([&](const CastHit<D>& found) {
    const Surface<D>& surface = found.hit;
    ranking.offer({surface, found.hit.point, found.hit.normal, found.depth});
  });
  return ranking.finish();
}

}  // namespace sidle::detail
