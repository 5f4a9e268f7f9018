#include "engine/accumulator.hpp"

#include "device/staging.hpp"

namespace clatter {
namespace {

/// The bins that a work-item takes.
std::size_t fold_run(const DeviceInfo& device) {
  return device.kind == DeviceKind::cpu ? 16384 : 1;
}

Launch fold_launch(const DeviceInfo& device, std::size_t bins) {
  const std::size_t group =
      fold_run(device) > 1 ? 1 : std::min<std::size_t>(256, device.max_work_group_size);
  return {(bins - 1) / (fold_run(device) * group) + 1, group};
}

}  // namespace

ProgramSource fold_source(const DeviceInfo& device) {
  return ProgramSource("tally/fold.cl").define("FOLD_RUN", fold_run(device));
}

SumsBuffer::SumsBuffer(const Device& device, std::size_t most_bins)
    : memory_(staging_memory(device, most_bins * Accumulator::bytes_per_bin)) {}

void SumsBuffer::cover(std::size_t from, std::size_t to) {
  const std::size_t count = to - from;
  auto* const wide = static_cast<Wide*>(memory_.get());
  first = from;
  closed = {wide, count};
  squares = {wide + count, count};
  open = {reinterpret_cast<std::uint64_t*>(wide + 2 * count), count};
}

Accumulator::Accumulator(const Device& device, const TallyLayout& layout)
    : device_(device),
      coarse_bits_(layout.coarse_bits),
      launch_(fold_launch(device.info(), layout.bins)),
      closed_(device, layout.bins),
      squares_(device, layout.bins),
      overflowed_(device, std::vector<Count>{0}),
      program_(device, fold_source(device.info())),
      fold_(program_, "fold_batch"),
      reopen_(program_, "reopen_batches") {
  closed_.zero();
  squares_.zero();
}

void Accumulator::close(Buffer<std::uint64_t>& batch) {
  const std::scoped_lock lock(folding_);
  fold_(launch_, batch, closed_, squares_, static_cast<Count>(closed_.size()), coarse_bits_,
        overflowed_);
  device_.finish();
}

void Accumulator::reopen(Buffer<std::uint64_t>& batch) {
  reopen_(launch_, batch, closed_, squares_, static_cast<Count>(closed_.size()));
  device_.finish();
}

void Accumulator::read(const Buffer<std::uint64_t>& batch, SumsBuffer& sums) const {
  if (overflowed_.read().front() != 0) {
    throw SystemError("a tally outgrew its integers; use a smaller batch_size");
  }
  closed_.read_into(sums.closed, sums.first);
  squares_.read_into(sums.squares, sums.first);
  batch.read_into(sums.open, sums.first);
}

void Accumulator::write(Buffer<std::uint64_t>& batch, const SumsBuffer& sums) {
  closed_.write(sums.closed, sums.first);
  squares_.write(sums.squares, sums.first);
  batch.write(sums.open, sums.first);
}

}  // namespace clatter
