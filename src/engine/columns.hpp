// Takes the histories of a run with a sparse tally through its beamlets, a group at a time, on all
// ranks.
//
// A batch holds the same turns of every beamlet, so none ends before the run does. The other sums
// of each batch therefore wait on the host.
#pragma once

#include "engine/compaction.hpp"
#include "engine/ranks.hpp"
#include "engine/simulation.hpp"
#include "model/sources/beamlets.hpp"
#include "result/result.hpp"

namespace clatter {

class Columns {
 public:
  /// The first four must outlive this. Only the first rank has the checkpoint.
  Columns(Simulation& simulation, Ranks& ranks, const Problem& problem, const Normaliser& column,
          const RunSettings& settings, const Result* checkpoint);

  [[nodiscard]] std::uint64_t done() const { return finished_ * turns_; }

  /// Of the whole run: what is not done yet counts as 0.
  [[nodiscard]] Batching batching() const;

  /// Runs one group on each rank, which lasts about a second, or one beamlet's time.
  void advance();

  /// Shows the first rank the other sums, and gives it the matrix and the state. Returns a hash of
  /// the matrix.
  std::string collect(const std::function<void(const SumsPiece&)>& visit, Result& result);

 private:
  void restore(const Result& checkpoint);
  SparseColumns run_group(std::size_t first, std::size_t count);

  Simulation& simulation_;
  Ranks& ranks_;
  const Normaliser& column_;
  std::size_t all_beamlets_;
  std::vector<std::size_t> numbers_;  // of those that shine
  std::uint64_t turns_;               // of each
  std::uint64_t turns_a_batch_;
  std::uint64_t batches_;
  Compaction compaction_;
  std::vector<std::uint64_t> waiting_;  // [batch][bin]
  SparseColumns columns_;
  std::size_t finished_ = 0;
  std::size_t group_ = 1;
};

}  // namespace clatter
