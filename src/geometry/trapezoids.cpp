#include "geometry/trapezoids.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

namespace sidle::detail {
namespace {

/// An edge that does not run along y.
struct Edge {
  DVec2 left = {};
  DVec2 right = {};
  double slope = 0;
  int winding = 0;                // 1 if the outline runs towards +x here, else -1
  double from = 0;                // its y on the left of the current strip...
  double to = 0;                  // ...and on the right
  const Edge* partner = nullptr;  // the other side of the trapezoid that is open beyond it, if any
  double since = 0;               // the x at which that one began

  double y_at(double x) const { return x == right.x ? right.y : left.y + slope * (x - left.x); }
};

/// The outline without the points that change nothing.
std::vector<DVec2> corners_of(std::span<const Vec2> points) {
  std::vector<DVec2> distinct;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i] != points[(i + 1) % points.size()]) distinct.push_back(precise(points[i]));
  }
  std::vector<DVec2> corners;
  for (std::size_t i = 0, size = distinct.size(); i < size; ++i) {
    const DVec2 in = distinct[i] - distinct[(i + size - 1) % size];
    const DVec2 out = distinct[(i + 1) % size] - distinct[i];
    if (cross(in, out) != 0 || dot(in, out) < 0) corners.push_back(distinct[i]);
  }
  return corners;
}

/// It always turns the same way, and goes round once.
bool is_convex(std::span<const DVec2> corners) {
  const auto edge = [&](std::size_t i) { return corners[(i + 1) % corners.size()] - corners[i % corners.size()]; };
  int rounds = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (cross(edge(i), edge(i + 1)) * cross(edge(0), edge(1)) <= 0) return false;
    if (edge(i).x <= 0 && edge(i + 1).x > 0) ++rounds;
  }
  return rounds == 1;
}

/// Goes through the strips between the x of one corner and the next. What lies between two edges that stay neighbours
/// is one trapezoid, however many strips it spans. Only the winding number says what is solid, so an outline may touch
/// itself in any way.
class Sweep {
 public:
  explicit Sweep(std::span<const DVec2> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const DVec2 a = corners[i];
      const DVec2 b = corners[(i + 1) % corners.size()];
      borders_.push_back(a.x);
      tolerance_ = max(tolerance_, float_rounding * largest_magnitude(a));
      if (a.x == b.x) continue;
      const double slope = (b.y - a.y) / (b.x - a.x);
      edges_.push_back(a.x < b.x ? Edge{a, b, slope, 1} : Edge{b, a, slope, -1});
    }
    std::stable_sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) { return a.left.x < b.left.x; });
    std::sort(borders_.begin(), borders_.end());
    borders_.erase(std::unique(borders_.begin(), borders_.end()), borders_.end());
  }

  /// The number of edges in a strip, summed over all strips.
  double work() const {
    const auto border = [&](double x) { return std::lower_bound(borders_.begin(), borders_.end(), x); };
    double sum = 0;
    for (const Edge& edge : edges_) sum += static_cast<double>(border(edge.right.x) - border(edge.left.x));
    return sum;
  }

  Result<std::vector<Convex>> run() {
    for (std::size_t i = 0; i < borders_.size(); ++i) {
      drop_edges(borders_[i]);
      if (i + 1 == borders_.size()) break;
      enter_strip(borders_[i], borders_[i + 1]);
      if (!pair_edges(borders_[i]) || pieces_.size() > most_pieces_per_edge * edges_.size()) {
        return Error{"the polygon's outline crosses itself between x = " + std::to_string(borders_[i]) + " and " +
                     std::to_string(borders_[i + 1])};
      }
    }
    if (pieces_.empty()) return Error{"the polygon has no area"};
    return std::move(pieces_);
  }

 private:
  // A corner ends at most three pieces. Many more come only of edges that keep crossing within the tolerance.
  static constexpr std::size_t most_pieces_per_edge = 8;

  void drop_edges(double x) {
    for (Edge* edge : active_) {
      if (edge->right.x == x) set_partner(*edge, nullptr, x);
    }
    std::erase_if(active_, [&](const Edge* edge) { return edge->right.x == x; });
  }

  void enter_strip(double left, double right) {
    while (entered_ < edges_.size() && edges_[entered_].left.x == left) active_.push_back(&edges_[entered_++]);
    for (Edge* edge : active_) {
      edge->from = edge->y_at(left);
      edge->to = edge->y_at(right);
    }
    const auto is_lower = [](const Edge* a, const Edge* b) { return a->from + a->to < b->from + b->to; };
    const auto unsorted = std::is_sorted_until(active_.begin(), active_.end(), is_lower);
    std::stable_sort(unsorted, active_.end(), is_lower);
    std::inplace_merge(active_.begin(), unsorted, active_.end(), is_lower);
  }

  /// Returns false if the outline crosses itself in this strip, by more than rounding explains.
  bool pair_edges(double x) {
    int winding = 0;
    for (std::size_t i = 0; i + 1 < active_.size(); ++i) {
      Edge& edge = *active_[i];
      const Edge& next = *active_[i + 1];
      const double tolerance = tolerance_ * (1 + max(abs(edge.slope), abs(next.slope)));
      if (min(next.from - edge.from, next.to - edge.to) < -tolerance) return false;
      winding += edge.winding;
      if (winding != 0 && max(next.from - edge.from, next.to - edge.to) > tolerance) {
        if (solid_winding_ == 0) solid_winding_ = clamp(winding, -1, 1);
        if (winding != solid_winding_) return false;
      }
      set_partner(edge, winding != 0 ? &next : nullptr, x);
    }
    if (!active_.empty()) set_partner(*active_.back(), nullptr, x);
    return true;
  }

  void set_partner(Edge& edge, const Edge* partner, double x) {
    if (edge.partner == partner) return;
    if (edge.partner != nullptr) close_trapezoid(edge, x);
    edge.partner = partner;
    edge.since = x;
  }

  void close_trapezoid(const Edge& edge, double x) {
    const DVec2 a = {edge.since, edge.y_at(edge.since)};
    const DVec2 b = {x, edge.y_at(x)};
    const DVec2 c = {b.x, max(b.y, edge.partner->y_at(b.x))};
    const DVec2 d = {a.x, max(a.y, edge.partner->y_at(a.x))};
    if (b != c || a != d) pieces_.push_back(convex_of(std::array{a, b, c, d}));
  }

  std::vector<Edge> edges_;  // by where they begin
  std::vector<double> borders_;
  double tolerance_ = 0;
  std::size_t entered_ = 0;
  std::vector<Edge*> active_;  // by y
  int solid_winding_ = 0;
  std::vector<Convex> pieces_;
};

}  // namespace

double steps_to_split(std::span<const Vec2> points) { return Sweep(corners_of(points)).work(); }

Result<std::vector<Convex>> split_polygon(std::span<const Vec2> points) {
  constexpr double max_work = 1e8;
  const std::vector<DVec2> corners = corners_of(points);
  Sweep sweep(corners);
  if (sweep.work() > max_work) return Error{"the polygon's outline doubles back too often; make several of it"};
  Result<std::vector<Convex>> pieces = sweep.run();
  if (pieces && corners.size() <= Convex::max_corners && is_convex(corners)) return std::vector{convex_of(corners)};
  return pieces;
}

}  // namespace sidle::detail
