// The integer sums of a run: all that it has scored, exactly. There is one entry a bin: the totals
// first, then each tally's bins in the deck's order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/packed_integers.hpp"

namespace clatter {

/// Batches are ranges of `batch_size` history numbers. The last one stays open while it is short,
/// so that a run can go on from any history.
struct Batching {
  std::uint64_t histories = 0;
  std::uint64_t batch_size = 0;
  unsigned coarse_bits = 0;    // that a batch's sum loses before it is squared
  double hidden_variance = 1;  // as in Passes
  double count_variance = 0;

  /// The full batches, and the open one if it holds a history.
  [[nodiscard]] std::uint64_t batches() const { return (histories + batch_size - 1) / batch_size; }
};

struct BinSums {
  Wide closed = 0;         // the sum over the full batches
  Wide squares = 0;        // the sum of their squares
  std::uint64_t open = 0;  // the sum over the histories after the last full batch

  [[nodiscard]] Wide total() const { return closed + open; }
};

/// The bins of one piece, as PackedIntegers divides them. The host never holds all sums unpacked.
struct SumsPiece {
  std::size_t first = 0;
  std::span<const Wide> closed;
  std::span<const Wide> squares;
  std::span<const std::uint64_t> open;

  [[nodiscard]] std::size_t end() const { return first + closed.size(); }
  [[nodiscard]] BinSums bin(std::size_t number) const {
    return {closed[number - first], squares[number - first], open[number - first]};
  }
};

/// What one unit of the sums stands for: MeV for energy, dose and kerma in the local material,
/// MeV cm3/g for kerma in a medium, cm of track for fluence, and photons for a count.
struct Quanta {
  double totals = 0;
  std::vector<double> tallies;
  bool operator==(const Quanta&) const = default;
};

/// What a run needs, besides its deck, to go on where it ended.
struct RunState {
  Quanta quanta;
  std::uint64_t next_judgement = 0;  // of a target error, in histories
  PackedIntegers closed;
  PackedIntegers squares;
  PackedIntegers open;
};

}  // namespace clatter
