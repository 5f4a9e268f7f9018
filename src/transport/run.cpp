#include "transport/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "deck/resolved.hpp"
#include "results/normalise.hpp"
#include "results/statistics.hpp"
#include "support/errors.hpp"
#include "transport/tuning.hpp"

namespace clatter {

namespace {

/// With fewer, the error bars are too rough to stop on.
constexpr std::uint64_t fewest_judged_batches = 16;

std::uint64_t next_batch_end(std::uint64_t histories, std::uint64_t batch_size) {
  return (histories + batch_size - 1) / batch_size * batch_size;
}

}  // namespace

Result run_deck(const Deck& deck, Device& device, Progress& progress) {
  Ranks alone;
  Run run(deck, device, progress, alone);
  while (!run.finished()) run.advance();
  return run.result();
}

Run::Run(const Deck& deck, Device& device, Progress& progress, Ranks& ranks,
         std::optional<Checkpoint> checkpoint, const Stopwatch& started)
    : deck_(deck),
      device_(device),
      progress_(progress),
      ranks_(ranks),
      stop_(deck.stop.value_or(StopRule{})) {
  ranks.together([&] {
    simulation_ = tuned_simulation(deck.problem, deck.engine, device, progress);
    state_ = {{.batch_size = deck.batch_size}, simulation_->quanta()};
    if (checkpoint) restore(std::move(*checkpoint));
  });
  const std::uint64_t done = state_.sums.histories = ranks.from_first(state_.sums.histories);
  const std::uint64_t batch_size = state_.sums.batch_size =
      ranks.from_first(state_.sums.batch_size);
  batches_.emplace(*simulation_, ranks, done, batch_size);
  if (stop_.relative_error) {
    state_.next_judgement =
        std::max({ranks.from_first(state_.next_judgement), next_batch_end(done, batch_size),
                  fewest_judged_batches * batch_size});
    if (done == state_.next_judgement) judge_error();
  }
  if (state_.sums.closed.empty()) {
    // First touching this much memory takes as long as filling it, so do that while the device
    // works.
    room_for_sums_ = std::async(std::launch::async, [bins = sum_count(deck.problem)] {
      return Sums{0, 0, std::vector<Wide>(bins), std::vector<Wide>(bins),
                  std::vector<std::uint64_t>(bins)};
    });
  }
  setup_seconds_ = started.seconds();
  clock_ = {};
}

void Run::restore(Checkpoint checkpoint) {
  const Quanta& stored = checkpoint.state.quanta;
  if (checkpoint.state.sums.closed.size() != sum_count(deck_.problem) ||
      stored.totals != state_.quanta.totals || stored.tallies != state_.quanta.tallies) {
    throw InputError(fmt::format(
        "cannot resume: the stored sums are not in this version's form; finish the run with the "
        "clatter {} that began it, or start again with --force",
        checkpoint.version));
  }
  simulation_->restore(checkpoint.state.sums);
  state_ = std::move(checkpoint.state);
  earlier_ = std::move(checkpoint.header.run);
}

bool Run::finished() const {
  return batches_->done() >= deck_.histories || converged_ ||
         (stop_.seconds && seconds_ >= *stop_.seconds);
}

void Run::advance(double most_seconds) {
  const std::uint64_t end =
      stop_.relative_error ? std::min(deck_.histories, state_.next_judgement) : deck_.histories;
  if (stop_.seconds) most_seconds = std::min(most_seconds, *stop_.seconds - seconds_);
  batches_->advance(end, std::min(most_seconds, longest_round));
  if (stop_.relative_error && batches_->done() == state_.next_judgement) judge_error();
  if (finished()) ranks_.together([&] { device_.finish(); });
  seconds_ = ranks_.from_first(clock_.seconds());
  show_progress();
}

void Run::collect() {
  // All ranks agree on this: those that took no checkpoint hold the same count of histories.
  if (state_.sums.histories == batches_->done()) return;
  ranks_.together([&] {
    if (room_for_sums_.valid()) state_.sums = room_for_sums_.get();
  });
  batches_->collect(state_.sums);
}

// Reading the sums can cost more than a batch, so the next judgement is where 1 / sqrt(N) says that
// the target will be met. That depends only on the sums, so every engine stops at the same history.
void Run::judge_error() {
  collect();
  double error = 0;
  ranks_.together([&] {
    if (!ranks_.is_first()) return;
    error = relative_error_near_peak(
        normalised_tally(deck_.problem, stop_.tally, state_.sums, state_.quanta));
  });
  const double excess = ranks_.from_first(error) / *stop_.relative_error;
  converged_ = excess <= 1;  // false for an empty tally's NaN
  if (converged_) return;
  const auto done = static_cast<double>(batches_->done());
  histories_needed_ = std::isfinite(excess) ? done * excess * excess : 0;
  const double next =
      histories_needed_ > 0 ? std::clamp(histories_needed_, 1.02 * done, 2 * done) : 2 * done;
  state_.next_judgement = next_batch_end(static_cast<std::uint64_t>(next), state_.sums.batch_size);
  state_.next_judgement =
      std::max(state_.next_judgement, batches_->done() + state_.sums.batch_size);
}

void Run::show_progress() {
  const auto done = static_cast<double>(batches_->done());
  const double rate = (done - static_cast<double>(earlier_.histories)) / seconds_;
  auto total = static_cast<double>(deck_.histories);
  if (stop_.seconds) total = std::min(total, done + rate * (*stop_.seconds - seconds_));
  if (histories_needed_ > 0) total = std::min(total, histories_needed_);
  progress_.update(batches_->done(), static_cast<std::uint64_t>(std::max(total, done)), rate,
                   "histories");
}

Result Run::result() {
  collect();
  const Sums& sums = state_.sums;
  Result result{.title = deck_.title, .inputs = deck_.files, .run = earlier_};
  RunInfo& run = result.run;
  if (sums.histories > earlier_.histories) {
    run.engine = simulation_->settings();
    run.engine.device = device_.info().name;
    run.ranks = ranks_.count();
    run.setup_seconds = setup_seconds_;
    run.transport_seconds += seconds_;
  }
  run.histories = sums.histories;
  run.batches = batch_count(sums);
  run.seed = deck_.problem.seed;
  run.complete = finished();
  run.electrons = simulation_->electrons();
  run.scale = deck_.scale;
  ranks_.together([&] {
    if (!ranks_.is_first()) return;
    require_energy_balance(sums);
    run.digest = digest(sums);
    result.deck = resolved_deck(deck_, sums.histories, sums.batch_size);
    result.totals = normalised_totals(sums, state_.quanta);
    for (std::size_t i = 0; i < deck_.problem.tallies.size(); ++i) {
      result.tallies.push_back(normalised_tally(deck_.problem, i, sums, state_.quanta));
    }
  });
  return result;
}

}  // namespace clatter
