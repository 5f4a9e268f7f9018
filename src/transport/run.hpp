// Runs a deck from its first history, or from a checkpoint, to its result.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "deck/deck.hpp"
#include "device/device.hpp"
#include "results/result_file.hpp"
#include "support/progress.hpp"
#include "transport/batches.hpp"

namespace clatter {

/// Runs in this process, writes no file and catches no signal. Throws std::logic_error if the
/// energy balance does not close.
Result run_deck(const Deck& deck, Device& device, Progress& progress);

/// A run that can be looked at, saved or left between any two of its rounds. Every rank makes the
/// same calls. The arguments must outlive it.
class Run {
 public:
  /// Only the first rank has the checkpoint, which must be of this deck. Set-up time counts from
  /// `started`.
  Run(const Deck& deck, Device& device, Progress& progress, Ranks& ranks,
      std::optional<Checkpoint> checkpoint = {}, const Stopwatch& started = {});

  /// The histories are used up, or the deck's `stop` is met.
  [[nodiscard]] bool finished() const;

  /// Runs for a moment. Ranks may take some seconds, but then keep within `most_seconds`.
  void advance(double most_seconds = longest_round);

  /// Of transport in this process, by the first rank's clock.
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] const MergeCosts& merge_costs() const { return batches_->costs(); }

  /// What has been found so far. Only the first rank's has totals and tallies.
  Result result();

  /// As of the last call of `result`.
  [[nodiscard]] const RunState& state() const { return state_; }

 private:
  static constexpr double longest_round = 5;

  void restore(Checkpoint checkpoint);
  void collect();
  void judge_error();
  void show_progress();

  const Deck& deck_;
  Device& device_;
  Progress& progress_;
  Ranks& ranks_;
  StopRule stop_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<Batches> batches_;
  RunState state_;
  std::future<Sums> room_for_sums_;
  RunInfo earlier_;  // of the checkpoint
  double setup_seconds_ = 0;
  Stopwatch clock_;
  double seconds_ = 0;
  double histories_needed_ = 0;  // for the target error, as last judged; 0 before that
  bool converged_ = false;
};

}  // namespace clatter
