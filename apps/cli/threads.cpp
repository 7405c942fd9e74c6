#include "threads.hpp"

#include <memory>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace sidle::cli {
namespace {

struct Pool {
  explicit Pool(int count)
      : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count)), arena(count) {}

  tbb::global_control limit;
  tbb::task_arena arena;
};

}  // namespace

ParallelFor parallel_for_on(int count) {
  if (count == 1) return {};
  return [pool = std::make_shared<Pool>(count)](std::size_t jobs, const std::function<void(std::size_t)>& job) {
    pool->arena.execute([&] { tbb::parallel_for(std::size_t{0}, jobs, job); });
  };
}

}  // namespace sidle::cli
