// The record of what a character did, and questions about it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include <sidle/character.hpp>

namespace sidle::test {

/// The state after one step, and the report of that step.
template <int D>
struct Frame {
  CharacterState<D> state = {};
  Step<D> step = {};
};

template <int D>
struct Trace {
  std::vector<Frame<D>> frames = {};

  template <class Predicate>
  int ticks_where(Predicate holds) const {
    return static_cast<int>(std::count_if(frames.begin(), frames.end(), holds));
  }
  int ticks() const { return static_cast<int>(frames.size()); }
  int ticks_on(Ground ground) const {
    return ticks_where([&](const Frame<D>& frame) { return frame.state.ground == ground; });
  }
  int ticks_touching(Side side) const {
    return ticks_where([&](const Frame<D>& frame) { return frame.step.contacts.find(side) != nullptr; });
  }
  int ticks_with(bool Step<D>::*flag) const {
    return ticks_where([&](const Frame<D>& frame) { return frame.step.*flag; });
  }

  template <class Measure>
  float most(Measure measure) const {
    float value = measure(frames.at(0));
    for (const Frame<D>& frame : frames) value = std::max(value, measure(frame));
    return value;
  }
  template <class Measure>
  float least(Measure measure) const {
    return -most([&](const Frame<D>& frame) { return -measure(frame); });
  }
  template <class Measure>
  float total(Measure measure) const {
    float sum = 0;
    for (const Frame<D>& frame : frames) sum += measure(frame);
    return sum;
  }
};

/// The greatest distance between the two at one tick, with the first turned by `rotation`.
template <int D>
float separation(const Trace<D>& a, const Trace<D>& b, Rotation<D> rotation = {}) {
  float distance = 0;
  for (std::size_t i = 0; i < a.frames.size(); ++i) {
    distance = std::max(distance, length(rotation * a.frames[i].state.position - b.frames.at(i).state.position));
  }
  return distance;
}

template <int D>
testing::AssertionResult is_within(Vec<D> actual, Vec<D> expected, float tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  const auto text = [](Vec<D> v) {
    std::vector<float> parts(D);
    for (int axis = 0; axis < D; ++axis) parts[static_cast<std::size_t>(axis)] = v[axis];
    return testing::PrintToString(parts);
  };
  return testing::AssertionFailure() << text(actual) << " is not within " << tolerance << " of " << text(expected);
}

}  // namespace sidle::test
