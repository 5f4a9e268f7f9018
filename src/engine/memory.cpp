#include "engine/memory.hpp"

#include "engine/accumulator.hpp"
#include "result/normalise.hpp"
#include "support/host_memory.hpp"

namespace clatter {

std::uint64_t device_bytes(const Problem& problem) {
  const Geometry& geometry = *problem.geometry;
  const std::size_t media = geometry.palette.size() + (geometry.surround ? 1 : 0);
  const std::size_t per_voxel = media == 1 ? 0 : media <= narrow_palette_size ? 1 : 2;
  return per_voxel * geometry.voxels.size() + Accumulator::bytes_per_bin * sum_count(problem);
}

std::uint64_t host_bytes(const Problem& problem, const StoreSettings& store) {
  constexpr std::size_t mean_error_mass_and_gas = 3 * sizeof(double) + 2;
  constexpr std::size_t packed_sums = 24;
  std::uint64_t traced = 0;
  for (const Tally& tally : problem.tallies)
    traced += is_traced(tally) ? static_cast<std::uint64_t>(bin_count(tally, problem)) : 0;
  return (mean_error_mass_and_gas + (store.resumable ? packed_sums : 0)) * sum_count(problem) +
         2 * sizeof(double) * traced;
}

void require_memory(const Problem& problem, const StoreSettings& store, const DeviceInfo& device) {
  const std::uint64_t on_device = device_bytes(problem);
  const std::uint64_t largest_array = sizeof(Wide) * sum_count(problem);
  if (on_device > device.global_bytes || largest_array > device.max_buffer_bytes) {
    throw DeviceError(fmt::format(
        "the problem needs {:.3g} GB ({:.3g} GB in one array), and {} has {:.3g} GB ({:.3g} GB in "
        "one); use a coarser or smaller mesh tally, or another device",
        1e-9 * on_device, 1e-9 * largest_array, device.name, 1e-9 * device.global_bytes,
        1e-9 * device.max_buffer_bytes));
  }
  // A CPU takes its memory from the host too.
  const double needed =
      host_bytes(problem, store) + (device.kind == DeviceKind::cpu ? on_device : 0);
  constexpr double negligible = 1e7;
  if (needed < negligible || needed <= available_host_bytes()) return;
  throw SystemError(fmt::format(
      "the problem needs {:.3g} GB of the host's memory, of which {:.3g} GB are free for it; use a "
      "coarser or smaller mesh tally",
      1e-9 * needed, 1e-9 * available_host_bytes()));
}

}  // namespace clatter
