// A linac's dose in a water tank, quickly enough to be fitted: the fluence at each depth, as it
// would be in vacuum, is convolved with pencil kernels. Each ray has its own depth, and the kernels
// are not tilted.
#pragma once

#include <span>

#include "model/linac/machine.hpp"
#include "model/linac/pencil_kernels.hpp"
#include "model/linac/scan.hpp"

namespace clatter {

class TankDose {
 public:
  /// All must outlive this. It serves only points of that wedge, or of none.
  TankDose(const PencilKernels& kernels, const Machine& machine, const BeamMode& mode,
           const Wedge* wedge = nullptr);

  /// In Gy for a monitor unit. A `thickness` stands in for the wedge's own.
  [[nodiscard]] double at(const TankPoint& point, double detector_radius = 0,
                          const RadialCurve* thickness = nullptr) const;

 private:
  /// One source's fluence in a row of the kernels' cells, from the lowest coordinate up.
  struct Cover {
    std::vector<double> shares;
    std::vector<double> places;  // where each cell is lit, projected to the isocentre
    std::vector<double> deeper;  // than the point, along the ray through each cell
  };

  [[nodiscard]] Cover cover(const HeadSource& source, const TankPoint& point, std::size_t axis,
                            double detector_radius) const;
  [[nodiscard]] double from_source(int number, const TankPoint& point, double detector_radius,
                                   const RadialCurve& thickness) const;

  const PencilKernels& kernels_;
  const Machine& machine_;
  const BeamMode& mode_;
  const Wedge* wedge_;
  /// By the source, the wedge's thickness, and for the target three softenings.
  std::vector<std::vector<std::vector<std::vector<float>>>> mixed_;
  std::vector<std::array<float, 3>> radial_;  // the weights of those three, by the mm of radius
  std::vector<double> layers_;  // by the half mm of depth: the kernels' layer, with its fraction
};

}  // namespace clatter
