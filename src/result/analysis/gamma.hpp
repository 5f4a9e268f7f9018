// The gamma test of Low et al., Med. Phys. 25, 656 (1998): a reference point passes if the other
// dose comes near enough to it in value and distance together.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "model/geometry/grid.hpp"
#include "physics/curve.hpp"

namespace clatter {

struct GammaCriteria {
  double dose = 0;         // a fraction of the reference dose
  double distance = 0;     // cm
  double threshold = 0.1;  // only reference points above this fraction of it count
  bool local = false;      // `dose` is a fraction of each point's own
};

/// The crossings of three lists of coordinates, numbered with x fastest.
using Lattice = std::array<std::vector<double>, 3>;

struct PointValues {
  Lattice coordinates;
  std::span<const double> values;
  double reference_dose = 0;
};

struct GammaCounts {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t outside = 0;  // above the threshold, but not within the mesh
};

/// `values` are interpolated linearly between the centres of the mesh's bins, and held from the
/// outer centres to the outer edges. The search steps by a tenth of the distance, and visits
/// every centre.
GammaCounts gamma_test(const Grid& mesh, std::span<const double> values,
                       const PointValues& reference, const GammaCriteria& criteria);

/// Gamma at each reference point, up to 2; 0 where one is under the threshold or outside the mesh.
std::vector<double> gamma_values(const Grid& mesh, std::span<const double> values,
                                 const PointValues& reference, const GammaCriteria& criteria);

/// The values at the points, interpolated in the same way; NaN outside the mesh.
std::vector<double> sampled_at(const Grid& mesh, std::span<const double> values,
                               const Lattice& points);

Lattice bin_centers(const Grid& mesh);

struct GammaMatch {
  double x = 0;
  double gamma = 0;
};

/// The place on a curve that is nearest to the point (x, y), in units of the two criteria.
GammaMatch nearest_in_gamma(const Curve& curve, double x, double y, double dose, double distance);

}  // namespace clatter
