// The world as one 2D body meets it: what it touches, how far it gets, and how it gets out.
#pragma once

#include <optional>

#include "movement/cast/touching.hpp"
#include "movement/stage.hpp"

namespace sidle::detail {

class BodySpace {
 public:
  BodySpace(const Stage<2>& stage, const Body& body, Vec2 position)
      : stage_(stage), start_(precise(position)), body_(body), play_(play_of(body, position)) {}

  const Stage<2>& stage() const { return stage_; }
  const Body& body() const { return body_; }
  double play() const { return play_; }

  /// The same world for another body.
  BodySpace with(const Body& body) const {
    BodySpace other = *this;
    other.body_ = body;
    return other;
  }

  /// Finds what the body touches at `centre`, and returns the depth of its deepest overlap.
  double feel(Precise2 centre, Touching& touching) const;

  /// How far the body gets along `direction`, which has length 1; at most `distance`.
  double free_run(Precise2 centre, Precise2 direction, double distance) const;

  /// The shortest push, if any is near, that frees the body from all overlaps and takes it through nothing else.
  /// It must free the body from everything at once, so a face that is hidden in a neighbour never wins.
  std::optional<Precise2> way_out(Precise2 centre, double depth) const;

  /// How far the body must go along `aside` to get round all that it touches in the way of `direction`.
  double way_round(Precise2 centre, Precise2 direction, Precise2 aside) const;

 private:
  struct Search;

  /// Visits the obstacles that the body may meet within the share `limit` of `motion`.
  template <class Visitor>
  void for_each_obstacle(Precise2 centre, Precise2 motion, const float& limit, const Visitor& visit) const;
  void search(Search& state, Precise2 push, Precise2 held, int pushes_left) const;
  bool passes_only_overlaps(Precise2 centre, Precise2 push) const;

  Stage<2> stage_;
  Precise2 start_;
  Body body_;
  double play_;
};

}  // namespace sidle::detail
