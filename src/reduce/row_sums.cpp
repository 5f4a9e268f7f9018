#include "reduce/row_sums.hpp"

namespace clatter {

RowSums::RowSums(const Device& device, const ReductionVariant& variant)
    : device_(&device), reducer_(device, variant) {}

void RowSums::add(const Buffer<std::uint64_t>& partials, std::size_t rows, std::size_t bins,
                  const Buffer<std::uint32_t>& targets, Buffer<std::uint64_t>& totals) {
  Buffer<std::uint64_t>& bounds = bounds_[{rows, bins}];
  if (bounds.size() == 0) {
    std::vector<std::uint64_t> starts(bins + 1);
    for (std::size_t bin = 0; bin <= bins; ++bin) starts[bin] = bin * rows;
    bounds = Buffer<std::uint64_t>(*device_, starts);
  }
  constexpr std::size_t rows_per_item = 64;
  reducer_.add_segments(partials, {bounds, targets, rows}, rows_per_item, totals);
}

}  // namespace clatter
