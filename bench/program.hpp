// What the programs that bench.py runs have in common. Each prints its figures as lines of JSON.
#pragma once

#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sidle/result.hpp>

namespace sidle::bench {

using Arguments = std::vector<std::string>;

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// The `main` of a program that takes exactly the arguments that are named.
template <class Work>
int run_program(int argc, char** argv, const Arguments& names, const Work& work) try {
  const Arguments given(argv + 1, argv + argc);
  if (given.size() != names.size()) {
    std::string usage = "give";
    for (const std::string& name : names) usage += " " + name;
    throw std::runtime_error(usage);
  }
  work(given);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}

}  // namespace sidle::bench
