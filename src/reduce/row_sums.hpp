// The second stage for tallies: sums the rows of partial sums that work-groups left behind.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "reduce/reducer.hpp"

namespace clatter {

class RowSums {
 public:
  RowSums(const Device& device, const ReductionVariant& variant);

  /// partials[bin * rows + row] is group `row`'s sum for `bin`. Queues the addition of each bin's
  /// sum over the rows to totals[targets[bin]]. Bins may share a target.
  void add(const Buffer<std::uint64_t>& partials, std::size_t rows, std::size_t bins,
           const Buffer<std::uint32_t>& targets, Buffer<std::uint64_t>& totals);

 private:
  const Device* device_;
  Reducer<std::uint64_t> reducer_;
  // By rows and bins. Sending bounds waits for the device, so each shape's are sent once.
  std::map<std::pair<std::size_t, std::size_t>, Buffer<std::uint64_t>> bounds_;
};

}  // namespace clatter
