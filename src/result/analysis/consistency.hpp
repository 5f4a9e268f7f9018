// Whether two sets of bins differ by more than their error bars allow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace clatter {

struct Sample {
  std::span<const double> mean;
  std::span<const double> error;
  std::uint64_t histories = 0;  // 0 for a measurement or another program's result
  std::uint64_t batches = 0;
};

struct Binning {
  std::vector<std::size_t> shape;
  double reach = 1;  // the number of bins among which one history's score is spread, at most
};

/// Every z is A - B, in the standard deviations of a Gaussian with the same tail probability.
struct Consistency {
  std::size_t judged_bins = 0;  // those with enough counts for their error bars to hold
  std::optional<double> reduced_chi_square;
  double largest_z = 0;  // among the judged bins
  std::size_t largest_bin = 0;
  double block_z = 0;           // the largest among blocks of 4, 16, ... bins a side
  std::optional<double> sum_z;  // none: even the sum has too few counts
  double sum_a = 0;
  double sum_b = 0;
  bool different = false;
};

/// Two runs of one problem are called different less than once in 10,000 comparisons. A run has at
/// least two batches.
Consistency judge_consistency(const Sample& a, const Sample& b, const Binning& binning);

}  // namespace clatter
