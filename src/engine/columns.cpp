#include "engine/columns.hpp"

#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace clatter {
namespace {

std::vector<std::size_t> numbers_of(const std::vector<Beamlet>& beamlets) {
  std::vector<std::size_t> numbers;
  for (const Beamlet& each : beamlets) numbers.push_back(each.number);
  return numbers;
}

}  // namespace

Columns::Columns(Simulation& simulation, Ranks& ranks, const Problem& problem,
                 const Normaliser& column, const RunSettings& settings, const Result* checkpoint)
    : simulation_(simulation),
      ranks_(ranks),
      column_(column),
      all_beamlets_(beamlet_count(problem.sources)),
      numbers_(numbers_of(shining_beamlets(problem.sources))),
      turns_(settings.histories / numbers_.size()),
      turns_a_batch_(settings.first_batch_size() / numbers_.size()),
      batches_((turns_ - 1) / turns_a_batch_ + 1),
      compaction_(simulation.device(), simulation.layout(), column,
                  sparse_tally(problem)->threshold.value(),
                  {1.0 * (batches_ >> 1) * turns_a_batch_,
                   1.0 * (turns_ - (batches_ >> 1) * turns_a_batch_)},
                  1.0 * settings.histories),
      waiting_(batches_ * simulation.layout().bins) {
  ranks.together([&] {
    if (checkpoint) restore(*checkpoint);
  });
  finished_ = ranks.from_first(finished_);
}

void Columns::restore(const Result& checkpoint) {
  const RunState& state = checkpoint.state.value();
  finished_ = state.next_judgement;
  if (!checkpoint.matrix || finished_ == 0 || finished_ > numbers_.size() ||
      checkpoint.run.histories != done() || checkpoint.run.batch_size != batching().batch_size ||
      state.open.count != waiting_.size() || state.quanta != simulation_.layout().quanta ||
      checkpoint.matrix->columns.size() != all_beamlets_) {
    throw InputError(
        "cannot resume: a sparse tally goes on only with the `histories` and batches that it began "
        "with; restore those, or start again with --force");
  }
  constexpr std::size_t piece = PackedIntegers::piece;
  for (std::size_t first = 0; first < waiting_.size(); first += piece)
    state.open.unpack(first,
                      std::span(waiting_).subspan(first, std::min(piece, waiting_.size() - first)));
  columns_ = checkpoint.matrix->columns;
  columns_.extend_to(numbers_[finished_ - 1] + 1);
}

Batching Columns::batching() const {
  return {turns_ * numbers_.size(), turns_a_batch_ * numbers_.size(),
          simulation_.layout().coarse_bits};
}

SparseColumns Columns::run_group(std::size_t first, std::size_t count) {
  const std::size_t bins = simulation_.layout().bins;
  std::vector<std::uint64_t> sums(bins);
  for (std::uint64_t batch = 0; batch < batches_; ++batch) {
    const std::uint64_t turn = batch * turns_a_batch_;
    simulation_.sweep({static_cast<unsigned>(first), static_cast<unsigned>(turn),
                       static_cast<unsigned>(std::min(turns_a_batch_, turns_ - turn)),
                       batch < batches_ / 2 ? 0U : 1U},
                      count);
    simulation_.open_batch().read_into(sums);
    for (std::size_t bin = 0; bin < bins; ++bin)
      waiting_[batch * bins + bin] += std::exchange(sums[bin], 0);
    simulation_.open_batch().write(sums);
  }
  SparseColumns group;
  const std::size_t start = first > 0 ? numbers_[first - 1] + 1 : 0;
  for (const SparseColumns& column : compaction_.take(simulation_.open_batch(), count)) {
    group.extend_to(numbers_[first++] - start);
    group.append(column);
  }
  return group;
}

void Columns::advance() {
  const std::size_t fair_share = (numbers_.size() - finished_ - 1) / ranks_.count() + 1;
  std::size_t first = finished_;
  std::size_t count = 0;
  const std::vector<std::size_t> wishes = ranks_.gather(std::min(group_, fair_share));
  for (std::size_t rank = 0; rank < wishes.size(); ++rank) {
    const std::size_t granted = std::min(wishes[rank], numbers_.size() - finished_);
    if (rank == ranks_.index()) std::tie(first, count) = std::pair(finished_, granted);
    finished_ += granted;
  }
  SparseColumns mine;
  ranks_.together([&] {
    if (count == 0) return;
    const Stopwatch clock;
    mine = run_group(first, count);
    group_ = static_cast<std::size_t>(
        std::clamp(count / clock.seconds(), 1.0, 1.0 * simulation_.layout().columns_at_once));
    if (ranks_.is_first()) columns_.append(mine);
  });
  for (std::size_t rank = 1; rank < ranks_.count(); ++rank) {
    const auto copy = [&](const auto& values) { return ranks_.copy_from(rank, values); };
    const SparseColumns theirs{
        copy(mine.data),    copy(mine.indices), copy(mine.indptr), copy(mine.relative_errors),
        copy(mine.dropped), copy(mine.scored),  copy(mine.hashes)};
    ranks_.together([&] {
      if (ranks_.is_first()) columns_.append(theirs);
    });
  }
}

std::string Columns::collect(const std::function<void(const SumsPiece&)>& visit, Result& result) {
  std::vector<std::uint64_t> all = waiting_;
  ranks_.add_up(all);
  if (!ranks_.is_first()) return {};

  constexpr std::size_t piece = PackedIntegers::piece;
  const std::size_t bins = simulation_.layout().bins;
  const unsigned coarse_bits = simulation_.layout().coarse_bits;
  parallel_ranges(bins, piece, [&](std::size_t begin, std::size_t end) {
    std::vector<Wide> closed(end - begin);
    std::vector<Wide> squares(end - begin);
    std::vector<std::uint64_t> open(end - begin);
    for (std::uint64_t batch = 0; batch < batches_; ++batch) {
      const bool is_short = (batch + 1) * turns_a_batch_ > turns_;
      for (std::size_t i = 0; i < open.size(); ++i) {
        // As tally/fold.cl closes a batch.
        const std::uint64_t score = all[batch * bins + begin + i];
        const Wide coarse = (score + (1U << coarse_bits >> 1)) >> coarse_bits;
        if (is_short) {
          open[i] = score;
        } else {
          closed[i] += score;
          squares[i] += coarse * coarse;
        }
      }
    }
    visit({begin, closed, squares, open});
  });
  if (result.state) {
    const PackedIntegers zeros(all.size());
    result.state = {simulation_.layout().quanta, finished_, zeros, zeros, zeros};
    parallel_ranges(all.size(), piece, [&](std::size_t begin, std::size_t end) {
      result.state->open.pack<std::uint64_t>(begin, std::span(all).subspan(begin, end - begin));
    });
  }
  result.matrix = {column_.form(), columns_};
  result.matrix->columns.extend_to(all_beamlets_);
  Hash hash;
  for (const std::uint64_t column : columns_.hashes) hash.add(column);
  return hash.hex();
}

}  // namespace clatter
