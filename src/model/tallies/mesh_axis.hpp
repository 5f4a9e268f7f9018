// One axis of a mesh, as kernels score on it: in single precision, and only inside the grid.
#pragma once

#include "model/tallies/place.hpp"

namespace clatter {

class MeshAxis {
 public:
  /// `axis` is 0, 1 or 2. The arguments must outlive this.
  MeshAxis(const World& world, std::size_t axis, const Axis& bins);

  /// For each bin, its width as kernels have it over the width that was asked for; just 1 where
  /// they differ by less than 0.1%.
  [[nodiscard]] std::vector<double> stretches(Estimator estimator) const;

  /// Refuses bins that single precision cannot tell apart, and doubts those that it moves visibly.
  void check(const Findings& findings) const;

  /// Raises `most_cuts` to the most of its edges within one voxel.
  shared::MeshAxis pack_deposits(TableBuffer& tables, int& most_cuts) const;

  /// `stride` is that of its bins. A score that depends on the voxels has slices end at their
  /// faces.
  enum class Slices { by_bin, by_bin_and_voxel };
  shared::TrackAxis pack_tracks(TableBuffer& tables, int stride, Slices kind) const;

 private:
  shared::TrackSlices pack_slices(TableBuffer& tables, int stride, Slices kind) const;
  [[nodiscard]] std::vector<float> edges_within_grid(Estimator estimator) const;

  const World& world_;
  std::size_t axis_;
  const Axis& bins_;
  std::vector<float> edges_;  // about the world's origin
};

}  // namespace clatter
