#include "transport/memory.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "problem/totals.hpp"
#include "support/errors.hpp"
#include "transport/accumulator.hpp"

namespace clatter {

namespace {

std::uint64_t all_bins(const Problem& problem) {
  std::uint64_t bins = total_count;
  for (const Tally& tally : problem.tallies) {
    bins += bin_count(tally, problem.geometry.regions.size());
  }
  return bins;
}

/// The host keeps a copy of the sums, and a mean and an error for each bin; a CPU device takes its
/// memory from the host too. The system would grant all that, and kill the run as it is used.
void require_host_memory(const Problem& problem, const DeviceInfo& device) {
  const double per_bin = Accumulator::bytes_per_bin + 2 * sizeof(double);
  const double needed =
      per_bin * all_bins(problem) + (device.kind == DeviceKind::cpu ? device_bytes(problem) : 0);
  const double present = 1.0 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (needed <= present) return;
  throw SystemError(fmt::format(
      "the problem needs {:.3g} GB of the host's memory, which has {:.3g} GB; use a coarser or "
      "smaller mesh tally",
      1e-9 * needed, 1e-9 * present));
}

}  // namespace

std::uint64_t device_bytes(const Problem& problem) {
  const Geometry& geometry = problem.geometry;
  const std::size_t media = geometry.palette.size() + (geometry.surround ? 1 : 0);
  const std::size_t per_voxel = media == 1 ? 0 : media <= narrow_palette_size ? 1 : 2;
  return per_voxel * geometry.voxels.size() + Accumulator::bytes_per_bin * all_bins(problem);
}

void require_memory(const Problem& problem, const DeviceInfo& device) {
  const std::uint64_t largest_array = sizeof(Wide) * all_bins(problem);
  if (device_bytes(problem) <= device.global_bytes && largest_array <= device.max_buffer_bytes) {
    return require_host_memory(problem, device);
  }
  throw SystemError(fmt::format(
      "the problem needs {:.3g} GB ({:.3g} GB in one array), and {} has {:.3g} GB ({:.3g} GB in "
      "one); use a coarser or smaller mesh tally, or another device",
      1e-9 * device_bytes(problem), 1e-9 * largest_array, device.name, 1e-9 * device.global_bytes,
      1e-9 * device.max_buffer_bytes));
}

}  // namespace clatter
