// Takes a run's histories through their batches, in order, on all ranks.
#pragma once

#include <cstdint>
#include <vector>

#include "results/sums.hpp"
#include "transport/ranks.hpp"
#include "transport/rounds.hpp"
#include "transport/simulation.hpp"

namespace clatter {

/// The time that ranks have spent in adding up their sums, from the devices and back.
struct MergeCosts {
  std::uint64_t shared_batches = 0;
  double shared_batch_seconds = 0;  // of all
  double collect_seconds = 0;       // of the last
};

/// Between calls, the ranks' sums add up to those of exactly the first `done()` histories.
class Batches {
 public:
  Batches(Simulation& simulation, Ranks& ranks, std::uint64_t done, std::uint64_t batch_size);

  [[nodiscard]] std::uint64_t done() const { return limits_.done; }
  [[nodiscard]] const MergeCosts& costs() const { return costs_; }

  /// Runs one round, which does not go past history `end`. It lasts a fraction of a second, or up
  /// to `most_seconds` where that spares the ranks some talking.
  void advance(std::uint64_t end, double most_seconds);

  /// Gives the first rank the sums of all.
  void collect(Sums& sums);

 private:
  void transport(std::uint64_t first, std::uint64_t count);
  void close_shared_batch();

  Simulation& simulation_;
  Ranks& ranks_;
  RoundLimits limits_;
  Pace pace_;
  MergeCosts costs_;
};

}  // namespace clatter
