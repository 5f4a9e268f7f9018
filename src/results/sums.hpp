// The integer sums of a run: all that it has scored, exactly.
#pragma once

#include <cstdint>
#include <vector>

namespace clatter {

__extension__ using Wide = unsigned __int128;

/// One entry a bin: the totals first, then each tally's bins in the deck's order.
///
/// Batches are ranges of `batch_size` history numbers. The last one stays open while it is short,
/// so that a run can go on from any history.
struct Sums {
  std::uint64_t histories = 0;
  std::uint64_t batch_size = 0;
  std::vector<Wide> closed;         // the sum over the full batches
  std::vector<Wide> squares;        // the sum of their squares
  std::vector<std::uint64_t> open;  // the sum over the histories after the last full batch
};

/// What one unit of the sums stands for: MeV for energy, dose and kerma in the local material,
/// MeV cm3/g for kerma in a medium, cm of track for fluence, and 1 for a count.
struct Quanta {
  double totals = 0;
  std::vector<double> tallies;
};

}  // namespace clatter
