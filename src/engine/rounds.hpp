// Decides who runs which histories next. No decision here changes a result's bits.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace clatter {

/// A device's speed, learnt from its calls of Simulation::transport.
class Pace {
 public:
  void record(std::uint64_t histories, double seconds);

  /// Histories a second.
  [[nodiscard]] double rate() const { return rate_; }

  /// The most histories for one call: enough to hide its tail, few enough to answer Ctrl-C.
  [[nodiscard]] double call_size() const;

 private:
  static constexpr double lowest_rate = 4000;
  double rate_ = lowest_rate;
  double shortest_call_ = std::numeric_limits<double>::infinity();
};

/// The first of the fewest equal pieces of `count` that are no larger than `most`.
std::uint64_t first_piece(std::uint64_t count, double most);

/// What the ranks do before they next talk: consecutive ranges of histories, in rank order.
struct Round {
  enum class Kind {
    shared_batch,  // parts of the open batch, which must be added up before it is squared
    whole_batches  // which each rank folds on its own. A single rank may start in the open one
  };
  Kind kind = Kind::shared_batch;
  std::vector<std::uint64_t> histories;
};

struct RoundLimits {
  std::uint64_t done = 0;
  std::uint64_t end = 0;  // the round does not go past this history
  std::uint64_t batch_size = 0;
  double most_seconds = 0;   // of whole batches
  double merge_seconds = 0;  // what it costs to add up a shared batch
};

/// Gives faster ranks more, in whichever kind of round gets more done a second.
Round plan_round(const std::vector<Pace>& paces, const RoundLimits& limits);

}  // namespace clatter
