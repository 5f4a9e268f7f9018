// What the reductions are timed on: seeded random integers below 2^24. Every type holds them
// exactly, and the host knows their exact sums.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "reduce/reducer.hpp"

namespace clatter {

template <class Value>
class ReduceInput {
 public:
  /// `ends` are the indices at which ranges may begin and end; the largest is the array's length.
  ReduceInput(const Device& device, std::vector<std::size_t> ends) {
    std::ranges::sort(ends);
    values_ = Buffer<Value>(device, ends.back());
    std::uint64_t state = 1;
    std::uint64_t sum = 0;
    std::size_t done = 0;
    std::vector<Value> block;
    for (const std::size_t end : ends) {
      for (; done < end; done += block.size()) {
        block.resize(std::min<std::size_t>(end - done, 1 << 20));
        for (Value& value : block) {
          state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator
          value = static_cast<Value>(static_cast<std::uint32_t>(state >> 40));
          sum += state >> 40;
        }
        values_.write(block, done);
      }
      sums_before_[end] = sum;
    }
  }

  [[nodiscard]] const Buffer<Value>& values() const { return values_; }

  [[nodiscard]] double relative_error(Value sum, IndexRange range) const {
    const auto exact =
        static_cast<long double>(sums_before_.at(range.end) - sums_before_.at(range.first));
    const long double error = static_cast<long double>(sum) - exact;
    return static_cast<double>((error < 0 ? -error : error) / std::max(exact, 1.0L));
  }

 private:
  Buffer<Value> values_;
  std::map<std::size_t, std::uint64_t> sums_before_{{0, 0}};
};

}  // namespace clatter
