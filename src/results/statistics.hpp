// From the integer sums to means, error bars and the digest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "results/result.hpp"
#include "results/sums.hpp"

namespace clatter {

/// The full batches, and the open one if it holds a history.
std::uint64_t batch_count(const Sums& sums);

/// The mean of one bin, in quanta a history, and its standard error from the spread of the batches'
/// means, each weighted by its histories.
Estimate estimate(const Sums& sums, std::size_t bin);

/// A hash of each bin's total, which depends neither on the batch size nor on checkpoints.
std::string digest(const Sums& sums);

/// Throws std::logic_error unless the source's energy is exactly the sum of the other totals.
void require_energy_balance(const Sums& sums);

/// The root mean square of the relative errors in the bins above half the peak. NaN for a tally
/// that is empty or has no error bars.
double relative_error_near_peak(const TallyResult& tally);

}  // namespace clatter
