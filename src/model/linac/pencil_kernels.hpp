// Where the energy of a thin beam goes in water, from a table that clatter's own transport made.
#pragma once

#include "model/geometry/grid.hpp"
#include "model/sources/spectrum.hpp"

namespace clatter {

class PencilKernels {
 public:
  /// Away from the beam, each cell is wider than the last by this share.
  explicit PencilKernels(double growth);

  /// The cells along x and along y, on one side. The first is half of the middle one.
  [[nodiscard]] const Axis& lateral() const { return lateral_; }
  [[nodiscard]] const Axis& depths() const { return depths_; }

  /// MeV for each particle and each cm of depth, as [depth][y][x], summed over the four quadrants.
  /// The spectrum's energies are multiplied by `factor`.
  [[nodiscard]] std::vector<float> mixed(const Spectrum& spectrum, double factor) const;

 private:
  /// The share of a ring's energy that lies in a cell.
  struct Overlap {
    std::size_t cell, ring;
    double share;
  };

  std::vector<double> energies_;  // evenly spaced in their logarithm
  Axis depths_, radii_, lateral_;
  std::vector<double> rings_;  // MeV, as [photon or electron][energy][depth][ring]
  std::vector<Overlap> overlaps_;
};

}  // namespace clatter
