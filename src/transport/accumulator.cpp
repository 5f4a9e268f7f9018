#include "transport/accumulator.hpp"

#include <algorithm>

#include "transport/engine.hpp"

namespace clatter {

Accumulator::Accumulator(const Device& device, const TallyLayout& layout,
                         const EngineSettings& settings)
    : rows_(group_count(settings)),
      fold_run_(device.info().kind == DeviceKind::cpu ? 16384 : 1),
      fold_group_(fold_run_ > 1 ? 1
                                : std::min<std::size_t>(256, device.info().max_work_group_size)),
      batch_(device, layout.bins),
      partials_(device, rows_ * layout.local_targets.size()),
      targets_(device, layout.local_targets),
      closed_(device, layout.bins),
      squares_(device, layout.bins),
      overflowed_(device, std::vector<std::uint32_t>{0}),
      fold_(Program(device, ProgramSource("tally/fold.cl").define("FOLD_RUN", fold_run_)),
            "fold_batch") {
  if (*settings.reduction != Reduction::atomic) {
    row_sums_.emplace(device, *settings.reduction, *settings.reduction_loop,
                      *settings.work_group_size);
  }
  batch_.zero();
  partials_.zero();
  closed_.zero();
  squares_.zero();
  // Some runtimes finish compiling a kernel at its first launch, which belongs to the set-up.
  collect_partials();
  close_batch();
}

void Accumulator::collect_partials() {
  if (!row_sums_) return;
  row_sums_->add(partials_, rows_, targets_.size(), targets_, batch_);
  partials_.zero();
}

void Accumulator::close_batch() {
  const std::size_t per_group = fold_run_ * fold_group_;
  fold_({(batch_.size() + per_group - 1) / per_group, fold_group_}, batch_, closed_, squares_,
        static_cast<std::uint32_t>(batch_.size()), overflowed_);
}

std::vector<std::uint64_t> Accumulator::take_open_batch() {
  std::vector<std::uint64_t> open = batch_.read();
  batch_.zero();
  return open;
}

void Accumulator::add_to_open_batch(const std::vector<std::uint64_t>& batch) {
  std::vector<std::uint64_t> open = batch_.read();
  std::ranges::transform(open, batch, open.begin(), std::plus{});
  batch_.write(open);
}

void Accumulator::read(Sums& sums) const {
  if (overflowed_.read().front() != 0) {
    throw SystemError("a tally outgrew its integers; use a smaller batch_size");
  }
  sums.closed.resize(closed_.size());
  sums.squares.resize(squares_.size());
  sums.open.resize(batch_.size());
  closed_.read_into(sums.closed);
  squares_.read_into(sums.squares);
  batch_.read_into(sums.open);
}

void Accumulator::restore(const Sums& sums) {
  closed_.write(sums.closed);
  squares_.write(sums.squares);
  batch_.write(sums.open);
}

}  // namespace clatter
