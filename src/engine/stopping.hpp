// When a run under a `stop` is judged, and how large its batches grow.
//
// What follows from a target error depends only on the integer sums, so that every device stops at
// the same history.
#pragma once

#include "model/run_settings.hpp"
#include "result/sums.hpp"

namespace clatter {

class Stopping {
 public:
  /// `next_judgement` is that of an earlier part of the run, or 0.
  Stopping(const RunSettings& settings, const Batching& batching, std::uint64_t next_judgement);

  /// The history at which the run has to look up next.
  [[nodiscard]] std::uint64_t next_pause(const Batching& batching) const;

  [[nodiscard]] std::uint64_t next_judgement() const { return next_judgement_; }
  [[nodiscard]] bool is_due(const Batching& batching) const {
    return batching.histories == next_judgement_;
  }

  /// Takes the error of the judged tally when it is due; NaN for an empty one.
  void judge(const Batching& batching, double error);
  [[nodiscard]] bool converged() const { return converged_; }

  /// For the target error, as last judged; 0 before that.
  [[nodiscard]] double histories_needed() const { return histories_needed_; }

  /// A size for the batches that holds all histories so far, where that is better than theirs.
  /// `in_time` is how many histories the time limit is expected to allow.
  std::optional<std::uint64_t> enlarged_batch_size(const Batching& batching, double in_time);

 private:
  RunSettings settings_;
  std::uint64_t next_judgement_ = 0;
  double histories_needed_ = 0;
  bool converged_ = false;
};

}  // namespace clatter
