#include "transport/batches.hpp"

#include <numeric>

#include "support/progress.hpp"

namespace clatter {

Batches::Batches(Simulation& simulation, Ranks& ranks, std::uint64_t done, std::uint64_t batch_size)
    : simulation_(simulation), ranks_(ranks), limits_{.done = done, .batch_size = batch_size} {}

void Batches::advance(std::uint64_t end, double most_seconds) {
  limits_.end = end;
  limits_.most_seconds = most_seconds;
  // The first rank's plan counts, since the limits come from its clock.
  Round round = plan_round(ranks_.gather(pace_), limits_);
  round.kind = ranks_.from_first(round.kind);
  ranks_.copy_from_first(round.histories);

  const auto mine = round.histories.begin() + static_cast<std::ptrdiff_t>(ranks_.index());
  const std::uint64_t first = std::accumulate(round.histories.begin(), mine, done());
  ranks_.together([&] {
    if (round.kind == Round::Kind::shared_batch) return transport(first, *mine);
    for (std::uint64_t at = first; at < first + *mine; at += limits_.batch_size) {
      transport(at, limits_.batch_size);
      simulation_.close_batch();
    }
  });
  limits_.done = std::accumulate(round.histories.begin(), round.histories.end(), done());
  if (round.kind == Round::Kind::shared_batch && done() % limits_.batch_size == 0) {
    close_shared_batch();
  }
}

void Batches::transport(std::uint64_t first, std::uint64_t count) {
  for (const std::uint64_t end = first + count; first < end;) {
    const std::uint64_t piece = first_piece(end - first, pace_.call_size());
    const Stopwatch call;
    simulation_.transport(first, piece);
    pace_.record(piece, call.seconds());
    first += piece;
  }
}

void Batches::close_shared_batch() {
  if (ranks_.count() == 1) return simulation_.close_batch();
  const Stopwatch merge;
  std::vector<std::uint64_t> batch;
  ranks_.together([&] { batch = simulation_.take_open_batch(); });
  ranks_.add_up(batch);
  ranks_.together([&] {
    if (!ranks_.is_first()) return;
    simulation_.add_to_open_batch(batch);
    simulation_.close_batch();
  });
  limits_.merge_seconds = merge.seconds();
  costs_.shared_batch_seconds += limits_.merge_seconds;
  ++costs_.shared_batches;
}

void Batches::collect(Sums& sums) {
  const Stopwatch merge;
  ranks_.together([&] { simulation_.read(sums); });
  sums.histories = done();
  sums.batch_size = limits_.batch_size;
  ranks_.add_up(sums.closed);
  ranks_.add_up(sums.squares);
  ranks_.add_up(sums.open);
  costs_.collect_seconds = merge.seconds();
}

}  // namespace clatter
