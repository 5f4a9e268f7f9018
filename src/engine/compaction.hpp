// Takes a sparse tally's columns out of their slots on the device.
#pragma once

#include "compile/tallies/tally_plans.hpp"
#include "device/program.hpp"
#include "result/normalise.hpp"
#include "result/sparse_array.hpp"
#include "shared/columns.h"

namespace clatter {

/// How many columns the device should hold at once.
std::size_t columns_at_once(const TallyLayout& layout, std::size_t beamlets,
                            const DeviceInfo& device);

class Compaction {
 public:
  /// The device and the normaliser must outlive this. `halves` has the histories of a column's two
  /// slots, and `histories` those of the whole run.
  Compaction(const Device& device, const TallyLayout& layout, const Normaliser& column,
             double threshold, std::array<double, 2> halves, double histories);

  /// Empties the slots of the first columns.
  std::vector<SparseColumns> take(Buffer<std::uint64_t>& batch, std::size_t columns);

 private:
  using Count = std::uint32_t;

  [[nodiscard]] SparseColumns column_of(std::vector<ColumnEntry>& entries, std::uint64_t dropped,
                                        float peak, bool of_gas) const;

  const Device& device_;
  const Normaliser& column_;
  double threshold_;
  std::array<double, 2> halves_;
  double histories_;
  Count first_bin_;
  std::vector<float> factors_;
  Buffer<float> factors_on_device_;
  Buffer<ColumnEntry> entries_;
  Program program_;
  Kernel<Buffer<std::uint64_t>, Count, Count, Buffer<float>, Buffer<float>> find_peaks_;
  Kernel<Buffer<std::uint64_t>, Count, Count, Buffer<float>, Buffer<float>, Buffer<ColumnEntry>,
         Count, Buffer<Count>, Buffer<std::uint64_t>>
      take_entries_;
};

}  // namespace clatter
