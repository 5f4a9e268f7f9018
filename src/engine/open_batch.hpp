// The batch that kernels are adding to, with the groups' partial sums.
#pragma once

#include <optional>

#include "compile/tallies/tally_plans.hpp"
#include "reduce/row_sums.hpp"

namespace clatter {

class OpenBatch {
 public:
  OpenBatch(const Device& device, const TallyLayout& layout, const EngineSettings& settings);

  [[nodiscard]] Buffer<std::uint64_t>& bins() { return bins_; }
  [[nodiscard]] const Buffer<std::uint64_t>& partials() const { return partials_; }

  /// Stage two: moves the partial sums into the bins.
  void collect_partials();

 private:
  std::size_t rows_;
  Buffer<std::uint64_t> bins_;
  Buffer<std::uint64_t> partials_;
  Buffer<std::uint32_t> targets_;
  std::optional<RowSums> row_sums_;  // none under the atomic reduction
};

/// How stage two sums.
inline ReductionVariant row_sums_variant(const EngineSettings& settings) {
  return {SumType::uint64, *settings.reduction, *settings.reduction_loop, *settings.work_group_size,
          1};
}

}  // namespace clatter
