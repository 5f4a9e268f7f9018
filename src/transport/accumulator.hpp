// The tallies on the device: the open batch, the groups' partial sums, and the closed batches.
#pragma once

#include <cstdint>
#include <vector>

#include "device/program.hpp"
#include "problem/engine_settings.hpp"
#include "reduce/row_sums.hpp"
#include "results/sums.hpp"
#include "transport/tally_plans.hpp"

namespace clatter {

class Accumulator {
 public:
  static constexpr std::size_t bytes_per_bin = sizeof(std::uint64_t) + 2 * sizeof(Wide);

  Accumulator(const Device& device, const TallyLayout& layout, const EngineSettings& settings);

  /// What the transport kernels add to.
  [[nodiscard]] const Buffer<std::uint64_t>& batch() const { return batch_; }
  [[nodiscard]] const Buffer<std::uint64_t>& partials() const { return partials_; }

  /// Stage two: moves the partial sums into the batch.
  void collect_partials();

  // As in Simulation.
  void close_batch();
  std::vector<std::uint64_t> take_open_batch();
  void add_to_open_batch(const std::vector<std::uint64_t>& batch);
  void read(Sums& sums) const;
  void restore(const Sums& sums);

 private:
  std::size_t rows_;
  std::size_t fold_run_;
  std::size_t fold_group_;
  Buffer<std::uint64_t> batch_;
  Buffer<std::uint64_t> partials_;
  Buffer<std::uint32_t> targets_;
  Buffer<Wide> closed_;
  Buffer<Wide> squares_;
  Buffer<std::uint32_t> overflowed_;
  std::optional<RowSums> row_sums_;  // none under the atomic reduction
  Kernel<Buffer<std::uint64_t>, Buffer<Wide>, Buffer<Wide>, std::uint32_t, Buffer<std::uint32_t>>
      fold_;
};

}  // namespace clatter
