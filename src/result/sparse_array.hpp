// A mesh for each beamlet, as compressed columns.
#pragma once

#include "result/array.hpp"

namespace clatter {

/// Some columns in a row.
struct SparseColumns {
  std::vector<double> data;
  std::vector<std::int32_t> indices;    // of bins, rising within a column
  std::vector<std::int32_t> indptr{0};  // where each column starts, and the end
  std::vector<double> relative_errors;  // as relative_error_near_peak
  std::vector<double> dropped, scored;  // quanta under the threshold, and in all
  std::vector<std::uint64_t> hashes;    // of the integer sums

  [[nodiscard]] std::size_t size() const { return indptr.size() - 1; }
  void append(const SparseColumns& more);
  /// With empty columns.
  void extend_to(std::size_t columns);
};

struct SparseArray {
  Array form;  // of one column, without values
  SparseColumns columns;

  /// Of what all columns scored: energy, for a dose.
  [[nodiscard]] double dropped_share() const;

  /// The sum of some columns. It has no error bars.
  [[nodiscard]] Array summed(std::size_t first, std::size_t end) const;
};

}  // namespace clatter
