#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace clatter {

void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t begin, std::size_t end)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_ranges = [&] {
    for (std::size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
      work(begin, std::min(count, begin + grain));
    }
  };
  constexpr std::size_t most_threads = 16;  // beyond these, memory is the limit
  const std::size_t threads = std::min<std::size_t>(
      {(count + grain - 1) / grain, std::thread::hardware_concurrency(), most_threads});
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < threads; ++i) {
    helpers.push_back(std::async(std::launch::async, take_ranges));
  }
  take_ranges();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace clatter
