// Bremsstrahlung in the fields of nuclei and atomic electrons, from the tables of S. M. Seltzer
// and M. J. Berger, At. Data Nucl. Data Tables 35, 345 (1986). A positron's spectrum has the
// electron's shape, scaled as in L. Kim et al., Phys. Rev. A 33, 3002 (1986).
#pragma once

#include <limits>

#include "physics/curve.hpp"
#include "physics/electrons/kinematics.hpp"
#include "physics/material.hpp"

namespace clatter {

/// The photons that a particle of one energy emits.
struct BremsstrahlungSpectrum {
  double energy = 0;
  Curve scaled;  // k dsigma/dk in cm2/g, against k / energy from 0 to 1

  /// In cm2/g, for photons above `threshold`.
  [[nodiscard]] double cross_section(double threshold) const;

  /// In MeV cm2/g, from photons below `threshold`.
  [[nodiscard]] double stopping_power(
      double threshold = std::numeric_limits<double>::infinity()) const;
};

BremsstrahlungSpectrum bremsstrahlung_spectrum(const Material& material, ParticleKind kind,
                                               double energy);

}  // namespace clatter
