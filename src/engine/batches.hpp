// Takes a run's histories through their batches, in order, on all ranks.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/ranks.hpp"
#include "engine/rounds.hpp"
#include "engine/simulation.hpp"
#include "result/sums.hpp"

namespace clatter {

/// Between calls, the ranks' sums add up to those of exactly the first `done()` histories.
class Batches {
 public:
  Batches(Simulation& simulation, Ranks& ranks, std::uint64_t done, std::uint64_t batch_size);

  [[nodiscard]] std::uint64_t done() const { return limits_.done; }
  [[nodiscard]] Batching batching() const {
    const Recording* const recording = simulation_.buffers().recording.get();
    return {done(), limits_.batch_size, simulation_.layout().coarse_bits,
            recording ? recording->passes.hidden_variance(done(), limits_.batch_size) : 1,
            recording ? recording->passes.count_variance : 0};
  }
  [[nodiscard]] const MergeCosts& costs() const { return costs_; }

  /// Runs one round, which does not go past history `end`. It lasts a fraction of a second, or up
  /// to `most_seconds` where that spares the ranks some talking.
  void advance(std::uint64_t end, double most_seconds);

  /// Runs the rest of the open batch, up to history `end`, in one call on a rank that is alone.
  /// `look` sees the batch's bins before it is closed.
  void advance_one_batch(std::uint64_t end,
                         const std::function<void(Buffer<std::uint64_t>&)>& look);

  /// Goes on as if batches had always had this size, which is at least `done()`.
  void enlarge(std::uint64_t batch_size);

  /// Shows the first rank the sums of all, for each piece that has some of these bins. `visit` is
  /// called from several threads.
  void collect(std::size_t first_bin, std::size_t end_bin,
               const std::function<void(const SumsPiece&)>& visit);

 private:
  void transport(std::uint64_t first, std::uint64_t count);
  /// Returns how many histories it ran, which for a single rank may be fewer.
  std::uint64_t run_whole_batches(std::uint64_t first, std::uint64_t count);
  void close_shared_batch();

  Simulation& simulation_;
  Ranks& ranks_;
  RoundLimits limits_;
  Pace pace_;
  MergeCosts costs_;
};

}  // namespace clatter
