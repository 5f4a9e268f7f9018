// Which reductions `bench reduce` times.
#pragma once

#include <vector>

#include "bench/benchmark.hpp"
#include "reduce/variant.hpp"

namespace clatter {

/// Each variant is a compilation, so not all combinations run. The axes that the user lists run in
/// every combination, and so do the loops. The other axes leave the usual variant one at a time,
/// unless `every_combination` is set.
struct ReduceSweep {
  std::vector<std::size_t> lengths;
  std::vector<std::size_t> elements_per_item;
  std::vector<SumType> types;
  std::vector<Reduction> reductions;
  std::vector<ReductionLoop> loops;
  std::vector<std::size_t> work_group_sizes;
  std::vector<std::size_t> vector_widths;
  std::size_t segments = 1000;
  bool every_combination = false;
};

/// A variant that does well on devices of this kind.
ReductionVariant usual_variant(const DeviceInfo& device, SumType type);

/// Sorted by type. Includes variants that the device lacks, so that they can be listed as such.
std::vector<ReductionVariant> variants_of(const ReduceSweep& sweep, const DeviceInfo& device,
                                          std::size_t preferred_multiple);

/// The longest is beyond the caches.
std::vector<std::size_t> default_lengths(const DeviceInfo& device);
std::vector<std::size_t> default_elements_per_item(const DeviceInfo& device);

/// The columns that name a variant in a benchmark's table.
Row variant_row(const ReductionVariant& variant);

}  // namespace clatter
