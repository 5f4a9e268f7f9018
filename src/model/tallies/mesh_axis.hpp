// One axis of a mesh, as kernels score on it: in single precision, and only inside the grid.
#pragma once

#include "model/geometry/world.hpp"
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

  /// About the world's origin.
  [[nodiscard]] const std::vector<float>& edges() const { return edges_; }
  [[nodiscard]] std::vector<float> edges_within_grid(Estimator estimator) const;

 private:
  const World& world_;
  std::size_t axis_;
  const Axis& bins_;
  std::vector<float> edges_;
};

}  // namespace clatter
