#include "engine/batches.hpp"

#include <future>
#include <numeric>

#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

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
    *mine = run_whole_batches(first, *mine);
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

std::uint64_t Batches::run_whole_batches(std::uint64_t first, std::uint64_t count) {
  const std::uint64_t size = limits_.batch_size;
  if (count > 0 && static_cast<double>(size) <= pace_.call_size()) {
    const bool may_stop = ranks_.count() == 1;  // another rank starts where this one is to end
    const Stopwatch call;
    count = simulation_.run_batches(first, first + count, size, may_stop) - first;
    pace_.record(size, call.seconds() * static_cast<double>(size) / static_cast<double>(count));
    return count;
  }
  for (std::uint64_t at = first; at < first + count; at += size) {
    transport(at, size);
    simulation_.close_batch();
  }
  return count;
}

void Batches::advance_one_batch(std::uint64_t end,
                                const std::function<void(Buffer<std::uint64_t>&)>& look) {
  const std::uint64_t count =
      std::min(end - done(), limits_.batch_size - done() % limits_.batch_size);
  simulation_.transport(done(), count);
  limits_.done += count;
  look(simulation_.open_batch());
  if (done() % limits_.batch_size == 0) simulation_.close_batch();
}

void Batches::enlarge(std::uint64_t batch_size) {
  ranks_.together([&] { simulation_.reopen_batches(); });
  limits_.batch_size = batch_size;
  if (done() == batch_size) close_shared_batch();
}

void Batches::close_shared_batch() {
  if (ranks_.count() == 1) return simulation_.close_batch();
  const Stopwatch merge;
  std::vector<std::uint64_t> batch;
  ranks_.together([&] {
    batch = simulation_.open_batch().read();
    simulation_.open_batch().zero();
  });
  ranks_.add_up(batch);
  ranks_.together([&] {
    if (!ranks_.is_first()) return;
    simulation_.open_batch().write(batch);
    simulation_.close_batch();
  });
  limits_.merge_seconds = merge.seconds();
  costs_.shared_batch_seconds += limits_.merge_seconds;
  ++costs_.shared_batches;
}

void Batches::collect(std::size_t first_bin, std::size_t end_bin,
                      const std::function<void(const SumsPiece&)>& visit) {
  const Stopwatch merge;
  constexpr std::size_t piece = PackedIntegers::piece;
  constexpr std::size_t stage = 16 * piece;
  const auto look_at = [&](const SumsBuffer& sums) {
    parallel_ranges(sums.open.size(), piece, [&](std::size_t from, std::size_t to) {
      visit({sums.first + from, sums.closed.subspan(from, to - from),
             sums.squares.subspan(from, to - from), sums.open.subspan(from, to - from)});
    });
  };
  const std::size_t end =
      std::min(simulation_.layout().bins, (end_bin + piece - 1) / piece * piece);
  std::vector<SumsBuffer> staged;  // one is read into while the other is looked at
  ranks_.together([&] {
    while (staged.size() < 2) staged.emplace_back(simulation_.device(), std::min(stage, end));
  });
  std::future<void> looking;
  for (std::size_t first = first_bin / piece * piece, turn = 0; first < end;
       first += stage, ++turn) {
    SumsBuffer& sums = staged[turn % 2];
    ranks_.together([&] {
      sums.cover(first, std::min(end, first + stage));
      simulation_.read(sums);
      if (looking.valid()) looking.get();
    });
    ranks_.add_up(sums.closed);
    ranks_.add_up(sums.squares);
    ranks_.add_up(sums.open);
    if (ranks_.is_first()) looking = std::async(std::launch::async, look_at, std::cref(sums));
  }
  ranks_.together([&] {
    if (looking.valid()) looking.get();
  });
  costs_.collect_seconds = merge.seconds();
}

}  // namespace clatter
