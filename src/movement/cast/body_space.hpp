// The world as one 2D body meets it: what it touches, how far it gets, and how it gets out.
#pragma once

#include <optional>

#include "movement/cast/manifold.hpp"
#include "movement/move_context.hpp"

namespace sidle::detail {

/// How far a body is inside of things.
struct Depths {
  double solid = 0;           // the deepest overlap
  double one_way = far_away;  // the least by which it has got past a one-way surface that it no longer touches
};

/// How far a body gets in a straight line.
struct FreeRun {
  double length = 0;
  bool is_alone = true;  // nothing is near the way, so nothing is touched at its end
};

class BodySpace {
 public:
  BodySpace(const MoveContext<2>& context, const Body& body, Vec2 position)
      : context_(context), start_(precise(position)), body_(body), tolerance_(tolerance_of(body, position)) {}

  const MoveContext<2>& context() const { return context_; }
  const Body& body() const { return body_; }
  double tolerance() const { return tolerance_; }

  /// The deepest overlap that may be rounding: from before a shift of the origin, or what `World::fits` lets pass.
  double rounding() const { return max(far_rounding_of(body_), 2. * tolerance_of(body_, rounded(start_))); }

  /// From now on that counts as touching, and so does all that would at the end of the promised range.
  void widen_tolerance() { tolerance_ = max(rounding(), far_tolerance_of(body_)); }

  /// The same world for another body.
  BodySpace with(const Body& body) const {
    BodySpace other = *this;
    other.body_ = body;
    return other;
  }

  /// Finds what the body touches at `centre`. If that is too much to hold, the manifold is a merged one.
  Depths find_contacts(DVec2 centre, Manifold& manifold) const;

  /// Visits all that a merged manifold stands for, in the order of `identity_of`.
  void for_each_contact(DVec2 centre, FunctionRef<const FaceContact&> visit) const;

  /// How far the body gets along `direction`, which has length 1; at most `distance`.
  FreeRun cast(DVec2 centre, DVec2 direction, double distance) const;
  double free_run(DVec2 centre, DVec2 direction, double distance) const {
    return cast(centre, direction, distance).length;
  }

  /// The normal that a roll gets to on its way to `end`.
  DVec2 free_roll(const Roll& roll, DVec2 end) const;

  /// The shortest push, if any is near, that frees the body from all overlaps and leaves it on its own side of all.
  /// It must free the body from everything at once, so a face that is hidden in a neighbour never wins.
  std::optional<DVec2> depenetration(DVec2 centre, double depth) const;

  /// How far the body must go along `aside` to get round all that it touches in the way of `direction`.
  double way_round(DVec2 centre, DVec2 direction, DVec2 aside) const;

 private:
  struct Search;

  /// Visits the pieces that the body may meet within the share `limit` of `motion`, or `margin` beside it.
  template <class Visitor>
  void for_each_piece_near(DVec2 centre, DVec2 motion, const float& limit, const Visitor& visit_piece,
                           double margin = 0) const;
  /// The same, each with its obstacle.
  template <class Visitor>
  void for_each_obstacle(DVec2 centre, DVec2 motion, const float& limit, const Visitor& visit, double margin = 0) const;
  std::optional<Corner> touched(const Obstacle& obstacle, const Piece& piece, DVec2 centre) const;
  bool is_joint(const Piece& piece, const Face& face, DVec2 centre) const;
  bool holds_at(const Piece& piece, DVec2 centre) const;
  double free_share(const Obstacle& obstacle, const Piece& piece, DVec2 centre, DVec2 motion, double distance) const;
  void search(Search& state, DVec2 push, DVec2 held, int pushes_left) const;
  bool passes_only_overlaps(DVec2 centre, DVec2 push) const;
  bool keeps_its_side(DVec2 centre, DVec2 push) const;

  MoveContext<2> context_;
  DVec2 start_;
  Body body_;
  double tolerance_;
};

}  // namespace sidle::detail
