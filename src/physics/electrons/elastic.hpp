// Single elastic scattering: Rutherford's formula with Moliere's screening, times the ratio of
// Mott's cross section to Rutherford's. The nucleus is a point. Each atomic electron scatters as a
// unit charge, up to the angle at which hard collisions give the rest of its mean deflection. That
// mean is I. Kawrakow's, Med. Phys. 24, 505 (1997); he spreads it over all angles, which narrows
// the beam behind a light foil by 2%. Deflections are written t = 1 - cos(theta).
#pragma once

#include <cmath>
#include <vector>

#include "physics/electrons/kinematics.hpp"
#include "physics/material.hpp"

namespace clatter {

/// For a bare nucleus.
double mott_ratio(int atomic_number, ParticleKind kind, double energy, double t);

/// Moliere's eta, in the screened formula's 1 / (t + 2 eta)^2.
double screening_parameter(int atomic_number, double energy);

/// Cells of equal width in log(t / (2 - t)), which resolves both ends of the range of t. The
/// cross section is smooth in that variable, so sums over cell centres give its integrals.
struct DeflectionCells {
  static constexpr int count = 288;
  static constexpr double first_edge = -30;
  static constexpr double width = 0.125;

  /// `position` is i at the lower edge of cell i, and i + 0.5 at its centre.
  static double t_at(double position) { return 2 / (1 + std::exp(-first_edge - width * position)); }
};

/// Elastic scattering at one energy.
struct ElasticScattering {
  std::vector<double> cells;  // the cross section in each of the DeflectionCells, cm2/g
  double total = 0;           // cm2/g
  double transport = 0;       // weighted by t: 1 / lambda_1, in cm2/g
};

/// `threshold` is the energy loss above which Moller or Bhabha scattering is a separate event.
ElasticScattering elastic_scattering(const Material& material, ParticleKind kind, double energy,
                                     double threshold);

}  // namespace clatter
