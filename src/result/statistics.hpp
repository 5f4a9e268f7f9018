// From the integer sums to means, error bars and the digest.
#pragma once

#include <string>

#include "model/tallies/totals.hpp"
#include "result/array.hpp"
#include "result/sums.hpp"

namespace clatter {

/// The mean of one bin, in quanta a history, and its standard error from the spread of the batches'
/// means, each weighted by its histories.
Estimate estimate(const Batching& batching, const BinSums& sums);

/// A hash of each bin's total, which depends neither on the batch size nor on checkpoints.
class Digest {
 public:
  explicit Digest(std::size_t bins) : parts_((bins - 1) / PackedIntegers::piece + 1) {}

  /// Threads may add different pieces.
  void add(const SumsPiece& piece);
  [[nodiscard]] std::string hex() const;

 private:
  std::vector<std::string> parts_;
};

/// Throws std::logic_error unless the source's energy is exactly the sum of the other totals, which
/// are the first bins of the first piece.
void require_energy_balance(const SumsPiece& first, std::size_t totals = total_count);

}  // namespace clatter
