// The sums and the squares of the closed batches, on the device.
#pragma once

#include <mutex>

#include "compile/tallies/tally_plans.hpp"
#include "device/program.hpp"

namespace clatter {

ProgramSource fold_source(const DeviceInfo& device);

/// Some bins of the sums, on the host.
class SumsBuffer {
 public:
  SumsBuffer(const Device& device, std::size_t most_bins);
  void cover(std::size_t from, std::size_t to);

  std::size_t first = 0;
  std::span<Wide> closed;
  std::span<Wide> squares;
  std::span<std::uint64_t> open;

 private:
  std::shared_ptr<void> memory_;
};

/// Its work goes to the queue of the device that it was made with. Any thread may close a batch.
class Accumulator {
 public:
  static constexpr std::size_t bytes_per_bin = sizeof(std::uint64_t) + 2 * sizeof(Wide);

  Accumulator(const Device& device, const TallyLayout& layout);

  /// Folds a batch into the sums and squares, empties it, and waits.
  void close(Buffer<std::uint64_t>& batch);

  /// Moves all closed batches into an open one.
  void reopen(Buffer<std::uint64_t>& batch);

  /// Each copies the bins that `sums` covers.
  void read(const Buffer<std::uint64_t>& batch, SumsBuffer& sums) const;
  void write(Buffer<std::uint64_t>& batch, const SumsBuffer& sums);

 private:
  using Count = std::uint32_t;

  const Device& device_;
  Count coarse_bits_;
  Launch launch_;
  Buffer<Wide> closed_;
  Buffer<Wide> squares_;
  Buffer<Count> overflowed_;
  Program program_;
  Kernel<Buffer<std::uint64_t>, Buffer<Wide>, Buffer<Wide>, Count, Count, Buffer<Count>> fold_;
  Kernel<Buffer<std::uint64_t>, Buffer<Wide>, Buffer<Wide>, Count> reopen_;
  std::mutex folding_;
};

}  // namespace clatter
