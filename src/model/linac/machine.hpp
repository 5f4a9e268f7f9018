// A linac's head. Lengths across the beam are projected to the plane of the isocentre, and
// distances are from the target. docs/linac.md describes the model.
#pragma once

#include <map>
#include <string>

#include "model/geometry/grid.hpp"
#include "model/sources/spectrum.hpp"

namespace clatter {

/// Linear between its points, which rise in x, and level beyond them.
struct RadialCurve {
  std::vector<std::array<double, 2>> points{{0, 1}};

  [[nodiscard]] double at(double radius) const {
    const auto above =
        std::ranges::upper_bound(points, radius, {}, [](const auto& point) { return point[0]; });
    if (above == points.begin()) return points.front()[1];
    if (above == points.end()) return points.back()[1];
    const auto& [from, low] = above[-1];
    return std::lerp(low, (*above)[1], (radius - from) / ((*above)[0] - from));
  }
};

/// A Gaussian spot on the axis that emits towards the collimators.
struct HeadSource {
  double share = 1;  // its particles at the isocentre, with nothing in the way, over the target's
  double distance = 0;
  std::array<double, 2> sigma{};  // along the collimator's x and y
  Spectrum spectrum;
};

struct BeamMode {
  HeadSource target, scatter, electrons;
  RadialCurve fluence;        // of the target's energy, against the axis
  RadialCurve softening;      // the factor on its photons' energies
  double photons_per_mu = 0;  // per cm2 at the isocentre, from the target; 0 without a calibration
  double backscatter = 0;     // the share that shut jaws add to the monitor chamber's signal
};

struct Leaves {
  double distance = 0;
  double transmission = 0;
  double gap = 0;     // the dosimetric gap: the opening that two touching ends amount to
  double tongue = 0;  // how far a leaf's side reaches into its neighbour's track
  std::optional<Axis> boundaries;  // none: any that a plan has

  /// From the tip to where a rounded end is as thick as the leaf. Under it, at depth d, the
  /// transmission T is raised to sqrt(d / tip). What both ends then pass beyond T is what an
  /// opening as wide as the gap would.
  [[nodiscard]] double tip() const {
    const double paths = -std::log(transmission);
    const double mean = 2 * (1 - (1 + paths) * transmission) / (paths * paths);
    return gap / 2 * (1 - transmission) / (mean - transmission);
  }
};

struct Machine {
  double source_axis_distance = 100;
  std::array<double, 2> jaw_distances{};  // x and y
  Leaves leaves;
  std::map<std::string, BeamMode> modes;  // by names such as 6X and 10FFF

  /// Backscatter falls linearly as the upper jaws open to 40 cm: H. H. Liu, T. R. Mackie and
  /// E. C. McCullough, Med. Phys. 27, 737 (2000).
  [[nodiscard]] double photons_per_mu(const BeamMode& mode, std::array<double, 2> field) const {
    const double opening = field[jaw_distances[0] < jaw_distances[1] ? 0 : 1];
    return mode.photons_per_mu / (1 + mode.backscatter * std::max(0.0, 1 - opening / 40));
  }
};

}  // namespace clatter
